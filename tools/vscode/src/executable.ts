// Finds the `zxforge` program, or says what to do.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { placesToLook } from "./places";

export const SETTING = "zxforge.path";
const PATIENCE_MS = 20_000;

export class Executable {
  private found?: { setting: string; path: string };

  constructor(private readonly extensionUri: vscode.Uri) {}

  /** Its path. If there is none, the user has been told. */
  async find(): Promise<string | undefined> {
    const { path, trouble } = await this.look();
    if (trouble) void this.advise(trouble);
    return trouble ? undefined : path;
  }

  /** Its likeliest path, for what the editor asks of its own accord. */
  async guess(): Promise<string> {
    return (await this.look()).path;
  }

  /** For when it may have been moved or replaced. */
  forget(): void {
    this.found = undefined;
  }

  private async look(): Promise<{ path: string; trouble?: string }> {
    const setting = vscode.workspace.getConfiguration().get<string>(SETTING)?.trim() || "zxforge";
    if (this.found?.setting === setting) return this.found;
    const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    let best = { path: setting, trouble: `The program "${setting}" was not found.` };
    for (const path of placesToLook(setting, folder, homedir(), process.env.CARGO_HOME)) {
      try {
        // One from before the language server refuses this.
        await promisify(execFile)(path, ["lsp", "--help"], { timeout: PATIENCE_MS });
        this.found = { setting, path };
        return this.found;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") {
          best = {
            path,
            trouble: `"${path}" cannot be run, or is too old to have a language server.`,
          };
        }
      }
    }
    return best;
  }

  private async advise(trouble: string): Promise<void> {
    const run = vscode.commands.executeCommand;
    const readme = vscode.Uri.joinPath(this.extensionUri, "readme.md");
    const actions = {
      "How to Install": () => run("markdown.showPreview", readme),
      "Set the Path": () => run("workbench.action.openSettings", SETTING),
      "Try Again": () => run("zxforge.restartServer"),
    };
    const choice = await vscode.window.showErrorMessage(
      `${trouble} Run "cargo install --locked --path tools/cli" in zxforge's sources, or set ${SETTING}.`,
      ...(Object.keys(actions) as (keyof typeof actions)[]),
    );
    if (choice) await actions[choice]();
  }
}
