// Starts `zxforge dap`, and fills in whatever a launch leaves out, which for a bare F5 is all of it.

import { basename } from "node:path";
import * as vscode from "vscode";
import type { Executable } from "./executable";
import { chooseProgram } from "./program";
import type { Server } from "./server";

export const DEBUG_TYPE = "zxforge";

export function launchOf(program: vscode.Uri): vscode.DebugConfiguration {
  const path = program.fsPath;
  return { type: DEBUG_TYPE, request: "launch", name: basename(path), program: path };
}

export function registerDebugger(executable: Executable, server: Server): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.debug.registerDebugConfigurationProvider(DEBUG_TYPE, {
      async resolveDebugConfiguration(folder, given) {
        if (!(await executable.find())) return undefined;
        const usual = { cwd: folder?.uri.fsPath, screen: !given.headless };
        if (given.program) return { ...usual, ...given };
        const program = await chooseProgram(server);
        return program && { ...usual, ...launchOf(program), ...given, program: program.fsPath };
      },
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory(DEBUG_TYPE, {
      async createDebugAdapterDescriptor(session) {
        const [command, cwd] = [await executable.find(), session.workspaceFolder?.uri.fsPath];
        return command ? new vscode.DebugAdapterExecutable(command, ["dap"], { cwd }) : undefined;
      },
    }),
  );
}
