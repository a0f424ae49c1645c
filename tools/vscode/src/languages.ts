// Gives recipes, and the files that scripts include, their languages.

import * as vscode from "vscode";
import { betterLanguage } from "./kinds";

export function watchLanguages(): vscode.Disposable {
  // A change of language opens the document again, and a user's own choice must then stand.
  const changed = new WeakSet<vscode.TextDocument>();
  const look = (document: vscode.TextDocument) => {
    if (changed.has(document) || !/\.(toml|inc)$/i.test(document.fileName)) return;
    const language = betterLanguage(document.fileName, document.languageId, document.getText());
    if (!language) return;
    changed.add(document);
    void vscode.languages.setTextDocumentLanguage(document, language);
  };
  vscode.workspace.textDocuments.forEach(look);
  return vscode.Disposable.from(
    vscode.workspace.onDidOpenTextDocument(look),
    vscode.workspace.onDidSaveTextDocument(look),
  );
}
