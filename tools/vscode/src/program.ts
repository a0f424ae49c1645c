// Which program a command is about.

import { dirname } from "node:path";
import * as vscode from "vscode";
import { isRecipe, LANGUAGES } from "./kinds";
import type { Server } from "./server";

/** The file's recipe, or else the file itself, or else the folder's recipe. It may ask which. */
export async function chooseProgram(
  server: Server,
  file = activeFile(),
): Promise<vscode.Uri | undefined> {
  const root = file && (await server.rootOf(file));
  const programs = root && !root.path.endsWith(".zxtest") ? [root] : await recipesInWorkspace();
  if (programs.length === 0) {
    void vscode.window.showErrorMessage(
      'There is no program here. Open a recipe, BASIC or assembly, or start a project with "zxforge new".',
    );
  }
  if (programs.length <= 1) return programs[0];
  const items = programs.map((uri) => ({ label: vscode.workspace.asRelativePath(uri), uri }));
  return (await vscode.window.showQuickPick(items, { placeHolder: "Which program?" }))?.uri;
}

/** Where `zxforge` is run for a file, and so what the paths in its messages are relative to. */
export function folderOf(file: vscode.Uri): string {
  return vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? dirname(file.fsPath);
}

/** While the screen's panel has the focus, no editor is active. */
function activeFile(): vscode.Uri | undefined {
  const isOurs = (editor?: vscode.TextEditor) =>
    editor?.document.uri.scheme === "file" && LANGUAGES.includes(editor.document.languageId);
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find(isOurs)?.document.uri;
}

export async function recipesInWorkspace(): Promise<vscode.Uri[]> {
  const recipes = [];
  for (const uri of await vscode.workspace.findFiles("{*.toml,tapes/*.toml}")) {
    const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
    if (isRecipe(text)) recipes.push(uri);
  }
  return recipes.sort((a, b) => a.path.localeCompare(b.path));
}
