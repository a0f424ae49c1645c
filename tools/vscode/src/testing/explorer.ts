// Keeps the Test Explorer's tree: a script, and under it its tests.

import * as vscode from "vscode";
import type { Executable } from "../executable";
import type { Mode } from "./process";
import { testsIn } from "./reports";
import { childrenOf, Run } from "./run";

const SCRIPTS = "**/*.zxtest";
/** As `zxforge test` skips them. */
const SKIPPED = /(^|\/)(\.[^/]*|target|node_modules)\//;
/** Golden screens are written for a whole script, since its tests may share them. */
const WHOLE_SCRIPT = new vscode.TestTag("script");

export class TestExplorer implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("zxforge", "zxforge");
  private readonly listeners: vscode.Disposable;

  constructor(private readonly executable: Executable) {
    const { Run, Coverage } = vscode.TestRunProfileKind;
    this.addProfile("Run", Run, "run");
    this.addProfile("Run with Coverage", Coverage, "coverage");
    this.addProfile("Update Golden Screens", Run, "update");
    this.controller.refreshHandler = this.controller.resolveHandler = () => this.findAll();

    const watcher = vscode.workspace.createFileSystemWatcher(SCRIPTS);
    const readOpen = (document: vscode.TextDocument) => {
      const { uri } = document;
      if (uri.scheme === "file" && uri.path.endsWith(".zxtest"))
        this.update(uri, document.getText());
    };
    vscode.workspace.textDocuments.forEach(readOpen);
    this.listeners = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate((uri) => this.read(uri)),
      watcher.onDidChange((uri) => this.read(uri)),
      watcher.onDidDelete((uri) => this.controller.items.delete(uri.toString())),
      vscode.workspace.onDidOpenTextDocument(readOpen),
      vscode.workspace.onDidChangeTextDocument(({ document }) => readOpen(document)),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.findAll()),
    );
  }

  dispose(): void {
    this.listeners.dispose();
    this.controller.dispose();
  }

  private addProfile(label: string, kind: vscode.TestRunProfileKind, mode: Mode): void {
    const run = async (request: vscode.TestRunRequest, token: vscode.CancellationToken) => {
      const executable = await this.executable.find();
      if (executable) await new Run(this.controller, request, executable, mode).all(token);
    };
    const tag = mode === "update" ? WHOLE_SCRIPT : undefined;
    const profile = this.controller.createRunProfile(label, kind, run, mode !== "update", tag);
    profile.loadDetailedCoverage = (_run, file) => Promise.resolve(Run.linesOf(file));
  }

  private async findAll(): Promise<void> {
    const found = await vscode.workspace.findFiles(SCRIPTS, "**/{target,node_modules}/**");
    const known = childrenOf(this.controller.items).flatMap((script) => script.uri ?? []);
    await Promise.all([...known, ...found].map((uri) => this.read(uri)));
  }

  private async read(uri: vscode.Uri): Promise<void> {
    if (SKIPPED.test(vscode.workspace.asRelativePath(uri, false))) return;
    try {
      this.update(uri, new TextDecoder().decode(await vscode.workspace.fs.readFile(uri)));
    } catch {
      this.controller.items.delete(uri.toString());
    }
  }

  private update(uri: vscode.Uri, text: string): void {
    const { controller } = this;
    const id = uri.toString();
    const script =
      controller.items.get(id) ??
      controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    script.tags = [WHOLE_SCRIPT];
    controller.items.add(script);
    const tests = [...testsIn(text)].map(([name, line]) => {
      const test = script.children.get(name) ?? controller.createTestItem(name, name, uri);
      test.range = new vscode.Range(line, 0, line, 0);
      return test;
    });
    script.children.replace(tests);
  }
}
