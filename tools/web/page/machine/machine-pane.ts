// The machine: its screen, its controls, and under them its keyboard or the debugger.

import { takeRoms } from "../dialogs/roms";
import { encode, type Project, withFile, withMain } from "../project/project";
import type { Services } from "../services";
import { capitalised, fill, h, labelled } from "../ui/dom";
import { icon, iconButton, relabel } from "../ui/icons";
import { type GoTo, troubleReport, withCode } from "../ui/messages";
import { toast } from "../ui/toast";
import { computerOptions } from "./computers";
import { fullScreenButton, muteButton } from "./controls";
import { DebugPanel } from "./debug-panel";
import type { Screen } from "./screen";
import type { Session, State } from "./session";
import { SoftKeyboard } from "./soft-keyboard";

const STATES: Record<State, string> = {
  starting: "Starting",
  running: "Running",
  paused: "Paused",
  stopped: "Stopped",
  needsRom: "Built, with no ROM to run on",
  failed: "Not running",
};

export class MachinePane {
  readonly element: HTMLElement;
  private readonly keyboard: SoftKeyboard;
  private readonly debugPanel: DebugPanel;
  private readonly status = h("p", { class: "status", role: "status" });
  private readonly report = h("div", { class: "trouble", role: "alert" });
  private readonly mains = h("select", { hidden: true, "aria-label": "The file to run" });
  private readonly machines = h("select", { hidden: true, "aria-label": "Machine to run it on" });
  private readonly compile = h("input", { type: "checkbox", role: "switch" });
  private readonly buttons: Record<"pause" | "fast" | "debug", HTMLButtonElement>;

  constructor(
    private readonly services: Services,
    private readonly session: Session,
    private readonly screen: Screen,
    private readonly goTo: GoTo,
  ) {
    const { runner } = session;
    this.keyboard = new SoftKeyboard(runner.keys);
    this.debugPanel = new DebugPanel(session, goTo);
    const debug = (): void => {
      session.restart(!session.isDebugging);
    };
    this.buttons = {
      pause: iconButton("pause", "Pause", session.pauseOrGoOn.bind(session)),
      fast: iconButton("fast", "Fast-forward", () => {
        runner.isFast = !runner.isFast;
        this.draw();
      }),
      debug: h(
        "button",
        { class: "quiet", "aria-label": "Debug", onclick: debug },
        icon("bug"),
        h("span", {}, "Debug"),
      ),
    };
    const controls = h(
      "div",
      { class: "controls" },
      this.buttons.pause,
      iconButton("restart", "Restart", () => {
        session.restart();
      }),
      this.buttons.fast,
      muteButton(runner.speaker),
      fullScreenButton(screen),
      this.buttons.debug,
      labelled("Compile BASIC", this.compile),
    );
    this.compile.onchange = () => this.switchCompile(this.compile.checked);
    this.mains.onchange = () => {
      services.workspace.change(withMain(this.project, this.mains.value));
    };
    this.machines.onchange = () => {
      services.workspace.change({ ...this.project, machine: this.machines.value || undefined });
    };
    fill(this.machines, ...computerOptions("Machine: automatic"));
    this.element = h(
      "section",
      { class: "machine-pane", "aria-label": "Machine" },
      h("div", { class: "status-line" }, this.status, this.mains, this.machines),
      screen.element,
      controls,
      this.debugPanel.buttons,
      this.report,
      this.debugPanel.element,
      this.keyboard.element,
    );
  }

  private get project(): Project {
    return this.services.workspace.project;
  }

  draw(): void {
    const { state, launched, trouble, isDebugging, runner } = this.session;
    const { pause, fast, debug } = this.buttons;
    const isStill = state === "paused" || state === "stopped";
    relabel(pause, isStill ? "play" : "pause", isStill ? "Go on" : "Pause");
    pause.ariaDisabled = String(!isStill && state !== "running");
    fast.ariaPressed = String(runner.isFast);
    debug.ariaPressed = String(isDebugging);
    this.element.classList.toggle("debugging", isDebugging);
    this.drawStatus();
    this.drawCurtain();
    fill(this.report, trouble && troubleReport(trouble, this.project.files, this.goTo));
    this.debugPanel.draw(this.project.files);
    this.keyboard.element.hidden = !launched?.legends || state === "failed";
    if (launched?.legends) this.keyboard.show(launched.computer.id, launched.legends);
  }

  /** Follows the project's files. */
  async survey(): Promise<void> {
    const { project } = this;
    const { value } = await this.services.tools.ask(
      "survey",
      { main: project.main },
      project.files,
    );
    if (!value || project !== this.project) return;
    this.compile.checked = value.isCompiled === true;
    this.compile.disabled = value.isCompiled === null;
    this.mains.hidden = value.mains.length < 2;
    fill(this.mains, ...value.mains.map((path) => h("option", { value: path }, path)));
    this.mains.value = project.main;
    this.machines.hidden = value.statesMachine;
    this.machines.value = project.machine ?? "";
  }

  private drawStatus(): void {
    const { state, launched, hasErrors, trouble, stop, news } = this.session;
    const hasCrashed = trouble?.severity === "error";
    const detail = hasErrors
      ? "the build failed"
      : news || (stop?.severity === "note" ? stop.text : "");
    const isFine = !hasErrors && !hasCrashed && stop?.severity !== "error";
    this.status.dataset.state = isFine ? state : "failed";
    const doing = hasCrashed ? "Crashed" : STATES[state];
    fill(
      this.status,
      launched && state !== "failed" && h("strong", {}, launched.computer.title),
      h("span", {}, hasErrors && state === "running" ? "Running the last good build" : doing),
      detail && h("span", { class: "dim" }, ...withCode(capitalised(detail))),
    );
  }

  private drawCurtain(): void {
    const { state, launched } = this.session;
    if (state === "needsRom" && launched) {
      const missing = this.services.roms.missingFor(launched.computer);
      const take = (files: File[]): unknown => takeRoms(files, this.services);
      this.screen.askForRom(
        launched.computer,
        missing,
        take,
        "Building and downloading work without it.",
      );
    } else if (state === "failed") {
      this.screen.cover(
        h("h2", {}, "Nothing to run yet"),
        h("p", {}, "The problems are listed under the code."),
      );
    } else if (state === "starting") {
      this.screen.cover(h("p", { class: "waiting" }, "Starting…"));
    } else {
      this.screen.cover();
    }
  }

  /** It is a key of the recipe's, so that the project builds the same anywhere. */
  private async switchCompile(on: boolean): Promise<void> {
    const { main, files } = this.project;
    const { value, messages } = await this.services.tools.ask("switchCompile", { main, on }, files);
    if (value !== null && files.get(main) === this.project.files.get(main)) {
      this.services.workspace.change(withFile(this.project, main, encode(value)));
      return;
    }
    toast(capitalised(messages[0]?.text ?? "the recipe has just changed, so try again"));
    await this.survey();
  }
}
