// The extension only hosts `zxforge`: every answer about a program comes from that.

import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { registerDebugger } from "./debugger";
import { Executable } from "./executable";
import { watchLanguages } from "./languages";
import { Screens } from "./screen";
import { Server } from "./server";
import { registerTasks } from "./tasks";
import { TestExplorer } from "./testing/explorer";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const executable = new Executable(context.extensionUri);
  const screens = new Screens(context.extensionUri);
  server = new Server(executable);
  context.subscriptions.push(
    screens,
    server,
    watchLanguages(),
    registerDebugger(executable, server),
    registerTasks(executable),
    registerCommands(executable, server, screens),
    new TestExplorer(executable),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
