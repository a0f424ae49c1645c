// Any command of `zxforge` as a task, whose errors go to the Problems view.

import * as vscode from "vscode";
import type { Executable } from "./executable";
import { recipesInWorkspace } from "./program";

interface Definition extends vscode.TaskDefinition {
  command: string;
  args?: string[];
}

type Scope = vscode.WorkspaceFolder | vscode.TaskScope;

export function makeTask(path: string, definition: Definition, scope: Scope, cwd?: string) {
  const args = [definition.command, ...(definition.args ?? [])];
  const execution = new vscode.ProcessExecution(path, args, { cwd });
  const task = new vscode.Task(definition, scope, args.join(" "), "zxforge", execution, "$zxforge");
  task.presentationOptions = { clear: true };
  if (definition.command === "build") task.group = vscode.TaskGroup.Build;
  if (definition.command === "test") task.group = vscode.TaskGroup.Test;
  return task;
}

export function registerTasks(executable: Executable): vscode.Disposable {
  return vscode.tasks.registerTaskProvider("zxforge", {
    async provideTasks() {
      const folders = await foldersWithRecipes();
      if (folders.length === 0) return [];
      const path = await executable.guess();
      return folders.flatMap((folder) =>
        ["build", "test"].map((command) => makeTask(path, { type: "zxforge", command }, folder)),
      );
    },
    async resolveTask({ definition, scope = vscode.TaskScope.Workspace }) {
      return makeTask(await executable.guess(), definition as Definition, scope);
    },
  });
}

async function foldersWithRecipes(): Promise<vscode.WorkspaceFolder[]> {
  const folderOf = (uri: vscode.Uri) => vscode.workspace.getWorkspaceFolder(uri) ?? [];
  return [...new Set((await recipesInWorkspace()).flatMap(folderOf))];
}
