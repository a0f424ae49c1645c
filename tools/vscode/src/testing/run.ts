// One run of the Test Explorer's: a `zxforge test` for each script.

import { basename, resolve } from "node:path";
import * as vscode from "vscode";
import { folderOf } from "../program";
import { type Mode, runScript } from "./process";
import { type Outcome, testOf } from "./reports";

export function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

export class Run {
  private static readonly lines = new WeakMap<vscode.FileCoverage, vscode.StatementCoverage[]>();
  private readonly run: vscode.TestRun;
  /** How often each line of each file has run, over all the scripts. */
  private readonly hits = new Map<string, Map<number, number>>();

  constructor(
    private readonly controller: vscode.TestController,
    private readonly request: vscode.TestRunRequest,
    private readonly executable: string,
    private readonly mode: Mode,
  ) {
    this.run = controller.createTestRun(request);
  }

  static linesOf(file: vscode.FileCoverage): vscode.StatementCoverage[] {
    return Run.lines.get(file) ?? [];
  }

  async all(token: vscode.CancellationToken): Promise<void> {
    const stopper = new AbortController();
    token.onCancellationRequested(() => stopper.abort());
    const asked = this.request.include ?? childrenOf(this.controller.items);
    const items = asked.filter((item) => !this.isExcluded(item));
    try {
      for (const test of items.flatMap((item) => this.testsUnder(item))) this.run.enqueued(test);
      for (const item of items) {
        if (item.uri && !stopper.signal.aborted) await this.one(item, item.uri, stopper.signal);
      }
      this.addCoverage();
    } finally {
      this.run.end();
    }
  }

  private isExcluded(item: vscode.TestItem): boolean {
    return this.request.exclude?.includes(item) ?? false;
  }

  /** A script with no `test` line is a test itself. */
  private testsUnder(item: vscode.TestItem): vscode.TestItem[] {
    const tests = item.children.size > 0 ? childrenOf(item.children) : [item];
    return tests.filter((test) => !this.isExcluded(test));
  }

  /** Runs a script, or one test of it. */
  private async one(item: vscode.TestItem, uri: vscode.Uri, signal: AbortSignal): Promise<void> {
    const { executable, mode, run } = this;
    const [script, cwd] = [item.parent ?? item, folderOf(uri)];
    const outcomesOf = new Map(this.testsUnder(item).map((test) => [test, [] as Outcome[]]));
    for (const test of outcomesOf.keys()) run.started(test);

    const filter = item.parent && item.id;
    const results = await runScript({ executable, script: uri.fsPath, cwd, mode, filter, signal });
    if (signal.aborted) return;
    run.appendOutput(results.printed.replace(/\r?\n/g, "\r\n"), undefined, item);

    for (const outcome of results.outcomes) {
      if (outcome.verdict === "errored") {
        outcomesOf.forEach((outcomes) => outcomes.push(outcome));
        continue;
      }
      const test = this.itemFor(outcome, script, uri);
      // A filter also lets through the tests whose names hold this one's.
      if (this.isExcluded(test) || (item.parent && test !== item)) continue;
      outcomesOf.set(test, [...(outcomesOf.get(test) ?? []), outcome]);
    }
    for (const [test, outcomes] of outcomesOf) {
      if (outcomes.length > 0) this.report(test, outcomes, cwd);
      else if (test.children.size > 0) run.skipped(test);
      else run.errored(test, new vscode.TestMessage(results.printed));
    }
    for (const [path, lines] of results.coverage) this.count(resolve(cwd, path), lines);
  }

  /** A test in a file that the script includes is known only once it has run. */
  private itemFor(outcome: Outcome, script: vscode.TestItem, uri: vscode.Uri): vscode.TestItem {
    const known = childrenOf(script.children).map((test) => test.id);
    const name = testOf(outcome.name, known);
    if (known.length === 0 && name === basename(uri.fsPath, ".zxtest")) return script;
    const test = script.children.get(name) ?? this.controller.createTestItem(name, name, uri);
    script.children.add(test);
    return test;
  }

  /** A test has an outcome for each machine, and the worst counts. */
  private report(test: vscode.TestItem, outcomes: Outcome[], cwd: string): void {
    const having = (verdict: Outcome["verdict"]) => outcomes.filter((it) => it.verdict === verdict);
    const message = ({ name, verdict, summary, details, place }: Outcome) => {
      const machine = verdict === "failed" && /\[((zx|ts)\d[^\]]*)\]$/.exec(name)?.[1];
      // The first line is shown beside the step.
      const headline = machine ? `${machine}: ${summary}` : summary;
      const message = new vscode.TestMessage(`${headline}\n\n${details}`);
      if (place) {
        const uri = vscode.Uri.file(resolve(cwd, place.path));
        message.location = new vscode.Location(uri, new vscode.Position(place.line, 0));
      }
      return message;
    };
    const time = outcomes.reduce((sum, outcome) => sum + outcome.milliseconds, 0);
    if (having("errored").length > 0) this.run.errored(test, having("errored").map(message));
    else if (having("failed").length > 0)
      this.run.failed(test, having("failed").map(message), time);
    else if (having("passed").length > 0) this.run.passed(test, time);
    else this.run.skipped(test);
  }

  private count(path: string, lines: Map<number, number>): void {
    const sums = this.hits.get(path) ?? new Map<number, number>();
    lines.forEach((hits, line) => sums.set(line, hits + (sums.get(line) ?? 0)));
    this.hits.set(path, sums);
  }

  private addCoverage(): void {
    for (const [path, sums] of this.hits) {
      const lines = [...sums].map(
        ([line, hits]) => new vscode.StatementCoverage(hits, new vscode.Position(line, 0)),
      );
      const file = vscode.FileCoverage.fromDetails(vscode.Uri.file(path), lines);
      Run.lines.set(file, lines);
      this.run.addCoverage(file);
    }
  }
}
