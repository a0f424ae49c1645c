// What the Command Palette and the editor's Run button offer.

import { homedir } from "node:os";
import { basename, relative } from "node:path";
import * as vscode from "vscode";
import { launchOf } from "./debugger";
import type { Executable } from "./executable";
import { tapeExtension } from "./kinds";
import { chooseProgram, folderOf } from "./program";
import type { Screens } from "./screen";
import type { Server } from "./server";
import { makeTask } from "./tasks";

export function registerCommands(
  executable: Executable,
  server: Server,
  screens: Screens,
): vscode.Disposable {
  async function run(command: string, args: string[], program?: vscode.Uri) {
    const path = await executable.find();
    if (!path) return;
    const scope =
      (program && vscode.workspace.getWorkspaceFolder(program)) ?? vscode.TaskScope.Workspace;
    const cwd = program ? folderOf(program) : homedir();
    await vscode.tasks.executeTask(makeTask(path, { type: "zxforge", command, args }, scope, cwd));
  }

  const argumentFor = (file: vscode.Uri) =>
    relative(folderOf(file), file.fsPath).replace(/^-/, "./-");

  async function build(program: vscode.Uri) {
    if (/\.toml$/i.test(program.path)) return run("build", [argumentFor(program)], program);
    // A lone source does not say what to make of it.
    const source = await vscode.workspace.openTextDocument(program);
    const extension = tapeExtension(program.path, source.getText());
    const output = await vscode.window.showSaveDialog({
      title: `Build ${basename(program.fsPath)} as .tap, .tzx, .p, .o, .wav or .bin`,
      defaultUri: program.with({ path: program.path.replace(/(\.\w+)?$/, extension) }),
    });
    const command = source.languageId === "z80" ? "asm" : "tokenize";
    if (output) await run(command, [argumentFor(program), "-o", output.fsPath], program);
  }

  async function debug(program: vscode.Uri, noDebug = false) {
    const folder = vscode.workspace.getWorkspaceFolder(program);
    await vscode.debug.startDebugging(folder, launchOf(program), { noDebug });
  }

  // On another computer, nobody would see the window.
  const play = (program: vscode.Uri) =>
    vscode.env.remoteName
      ? debug(program, true)
      : run("play", ["--watch", argumentFor(program)], program);

  const withProgram = (act: (program: vscode.Uri) => Promise<void>) => async (file: unknown) => {
    if (!(await executable.find())) return;
    await vscode.workspace.saveAll(false);
    const program = await chooseProgram(server, file instanceof vscode.Uri ? file : undefined);
    if (program) await act(program);
  };

  const commands = {
    build: withProgram(build),
    play: withProgram(play),
    debug: withProgram(debug),
    showScreen: () => screens.show(vscode.debug.activeDebugSession),
    renumber: () => server.rewrite("zxforge.lsp.renumber"),
    labels: () => server.rewrite("zxforge.lsp.labels"),
    fetchRoms: () => run("roms", ["fetch"]),
    restartServer: () => server.restart(),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, act]) =>
      vscode.commands.registerCommand(`zxforge.${name}`, act),
    ),
  );
}
