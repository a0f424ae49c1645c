// What the machine is doing: builds go in, and its state comes out.

import type { EngineClient } from "../engine/client";
import type {
  Breakpoint,
  Launched,
  Line,
  Message,
  Motion,
  Stop,
  Trouble,
  Turn,
} from "../engine/protocol";
import type { Project } from "../project/project";
import { Runner } from "./runner";

export type State = "starting" | "running" | "paused" | "stopped" | "needsRom" | "failed";

export interface SessionHost {
  project(): Project;
  breakpoints(): Line[];
  /** The session's state has changed. */
  changed(): void;
  built(messages: Message[]): void;
  breakpointsPlaced(placed: Breakpoint[]): void;
  /** Looks for ROMs without asking the user. */
  findRoms(): Promise<void>;
}

export class Session {
  readonly runner: Runner;
  state: State = "starting";
  isDebugging = false;
  /** Whether the last build failed. An earlier one may still be running. */
  hasErrors = false;
  launched: Launched | undefined;
  /** How the last edit reached the machine, or why the debugger would not move. */
  news = "";
  trouble: Trouble | undefined;
  stop: Stop | undefined;
  /** Whether it was an edit that last set the program off, and not a command. */
  isStopFromEdit = false;
  /** Whether the machine has a build of this project, in this mode, so that it can take a patch. */
  private isCurrent = false;
  /** Counts the restarts, so that a build can tell if there has been one since it began. */
  private restarts = 0;
  private isBuildDue = false;
  private isBuilding = false;

  constructor(
    private readonly engine: EngineClient,
    canvas: HTMLCanvasElement,
    private readonly host: SessionHost,
  ) {
    this.runner = new Runner(engine, canvas);
    this.runner.onTurn = this.takeTurn.bind(this);
    this.runner.onFailure = (messages) => {
      this.isCurrent = false;
      host.built(messages);
      this.enter("failed");
    };
    engine.onLost = () => {
      this.isCurrent = false;
    };
  }

  /** Starts afresh. */
  restart(isDebugging = this.isDebugging): void {
    [this.isDebugging, this.isCurrent, this.news] = [isDebugging, false, ""];
    this.isStopFromEdit = false;
    this.restarts++;
    this.runner.clear();
    this.enter("starting");
    void this.build();
  }

  edited(): void {
    this.isStopFromEdit = true;
    void this.build();
  }

  /** The first breakpoint starts the debugger. */
  async breakpointsChanged(): Promise<void> {
    const lines = this.host.breakpoints();
    this.isStopFromEdit = false;
    if (this.isDebugging && this.isCurrent && !this.isBuilding) {
      const { value } = await this.engine.ask("breakpoints", { lines });
      if (value) this.placed(value, lines);
    } else if (this.isDebugging || lines.length > 0) {
      this.restart(true);
    }
  }

  pauseOrGoOn(): void {
    this.isStopFromEdit = false;
    if (this.state === "stopped") void this.go("continue");
    else if (this.state === "paused") this.enter("running");
    else if (this.state === "running" && this.isDebugging) void this.engine.ask("pause", {});
    else if (this.state === "running") this.enter("paused");
  }

  async go(motion: Motion, backward = false): Promise<void> {
    if (this.state !== "stopped") return;
    this.isStopFromEdit = false;
    const { value, messages } = await this.engine.ask("go", { motion, backward });
    this.news = messages[0]?.text ?? "";
    if (value) this.enter("running");
    else this.host.changed();
  }

  private enter(state: State): void {
    this.state = state;
    if (state !== "stopped") this.stop = undefined;
    if (state === "starting") this.trouble = undefined;
    if (state === "running") this.runner.start();
    else this.runner.halt();
    this.host.changed();
  }

  /** All the edits that are made during one build go into the next. */
  private async build(): Promise<void> {
    this.isBuildDue = true;
    if (this.isBuilding) {
      this.engine.hurry();
      return;
    }
    this.isBuilding = true;
    while (this.takeDue()) await this.launch();
    this.isBuilding = false;
  }

  private takeDue(): boolean {
    const wasDue = this.isBuildDue;
    this.isBuildDue = false;
    return wasDue;
  }

  private async launch(): Promise<void> {
    const [{ main, machine, files }, restarts] = [this.host.project(), this.restarts];
    const breakpoints = this.isDebugging ? this.host.breakpoints() : null;
    const question = { main, machine, mayPatch: this.isCurrent, breakpoints };
    const { value: launched, messages } = await this.engine.ask("launch", question, files);
    if (restarts !== this.restarts || (!launched && this.isBuildDue)) return;
    this.host.built(messages);
    [this.hasErrors, this.news] = [!launched, ""];
    if (!launched) {
      this.enter(this.isCurrent ? this.state : "failed");
      return;
    }
    [this.launched, this.isCurrent, this.trouble] = [launched, launched.hasRom, undefined];
    if (launched.hasRom) {
      if (launched.breakpoints && breakpoints) this.placed(launched.breakpoints, breakpoints);
      this.enter("running");
      return;
    }
    this.enter("starting");
    await this.host.findRoms();
    if (this.engine.unsentRoms().length > 0) this.isBuildDue = true;
    else if (restarts === this.restarts) this.enter("needsRom");
  }

  /** The debugger's word on where they are is stale if they, or the text, have moved since. */
  private placed(placed: Breakpoint[], asked: Line[]): void {
    const isFresh = JSON.stringify(asked) === JSON.stringify(this.host.breakpoints());
    if (isFresh && !this.hasErrors) this.host.breakpointsPlaced(placed);
  }

  private takeTurn({ update, trouble, stop }: Turn): void {
    if (!this.isCurrent) return;
    if (update) this.news = update.text;
    if (update?.isRestart) this.trouble = undefined;
    if (trouble) this.trouble = trouble;
    if (stop) {
      this.stop = stop;
      this.enter("stopped");
    } else if (update ?? trouble) {
      this.host.changed();
    }
  }
}
