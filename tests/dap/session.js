// One adapter, and the few things that every test asks of it.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(path, import.meta.url));

export const ZXFORGE = process.env.ZXFORGE ?? inProject("../../target/debug/zxforge");
export const [RECIPE, BASIC, CODE] = ["game.toml", "game.bas", "code.asm"].map((name) =>
  inProject(`game/${name}`),
);
export const THREAD = { threadId: 1 };

export class Session extends DebugClient {
  printed = "";

  /** It ends with the test. */
  static async of(test) {
    const session = new Session(ZXFORGE, "dap", "zxforge");
    session.defaultTimeout = 60_000;
    session.on("output", (event) => (session.printed += event.body.output));
    await session.start();
    test.after(() => session.stop());
    return session;
  }

  /** Launches as an editor does, with `configure` setting breakpoints. Gives the first stop. */
  async begin(settings, configure = async () => {}, event = "stopped") {
    const configured = this.waitForEvent("initialized")
      .then(configure)
      .then(() => this.configurationDoneRequest());
    const launched = this.launch({ program: RECIPE, headless: true, ...settings });
    const [first] = await Promise.all([this.waitForEvent(event), configured, launched]);
    return first.body;
  }

  async ask(command, settings) {
    return (await this.send(command, settings)).body;
  }

  async frames() {
    return (await this.ask("stackTrace", THREAD)).stackFrames;
  }

  /** Sends a request that sets the program off. Gives the reason for the stop, and the place. */
  async move(command, settings = {}) {
    const [stop] = await Promise.all([
      this.waitForEvent("stopped"),
      this.send(command, { ...THREAD, ...settings }),
    ]);
    return `${stop.body.reason} at ${await this.place()}`;
  }

  async place() {
    const [top] = await this.frames();
    return `${top.source?.name}:${top.line}`;
  }

  async value(expression, settings = {}) {
    return (await this.ask("evaluate", { expression, ...settings })).result;
  }

  async scope(name, frameId = 1) {
    const { scopes } = await this.ask("scopes", { frameId });
    return scopes.find((scope) => scope.name === name).variablesReference;
  }

  async variables(variablesReference, page = {}) {
    const { variables } = await this.ask("variables", { variablesReference, ...page });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async breakAt(path, ...breakpoints) {
    return (await this.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints;
  }
}

/** Writes a file that lasts as long as the test. */
export function temporary(test, name, text) {
  const folder = mkdtempSync(join(tmpdir(), "zxforge-"));
  test.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
