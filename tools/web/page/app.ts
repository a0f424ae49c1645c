// Joins the parts of the page.

import { openExample } from "./dialogs/projects";
import { CodePane } from "./editor/code-pane";
import { EngineClient } from "./engine/client";
import type { Breakpoint, Code, Stop } from "./engine/protocol";
import { Frame } from "./frame";
import { COMPUTERS } from "./machine/computers";
import { MachinePane } from "./machine/machine-pane";
import { Roms } from "./machine/roms";
import { Screen } from "./machine/screen";
import { Session } from "./machine/session";
import { Packer } from "./packer/client";
import { EXAMPLES } from "./project/examples";
import { fromFragment, isProjectFragment } from "./project/link";
import { type Project, reasonFor } from "./project/project";
import { Store, unreadableWarning } from "./project/store";
import { Workspace } from "./project/workspace";
import type { Services } from "./services";
import { tell } from "./ui/dialog";
import { capitalised, h } from "./ui/dom";
import type { GoTo } from "./ui/messages";
import { toast } from "./ui/toast";

export class App {
  private readonly services: Services;
  private readonly session: Session;
  private readonly code: CodePane;
  private readonly machine: MachinePane;
  private readonly frame: Frame;
  /** The project that the machine was last told of. */
  private running: Project | undefined;
  private shownStop: Stop | undefined;
  private isOpeningLink = false;

  constructor(code: Promise<Code>) {
    const store = new Store();
    const roms = new Roms(store);
    const worker = (): EngineClient =>
      new EngineClient({ workerUrl: "worker.js", code, roms: () => roms.forEngine() });
    const workspace = new Workspace(store, {
      opened: this.opened.bind(this),
      changed: this.changed.bind(this),
      savingChanged: (saving) => {
        this.frame.drawSaving(saving);
      },
      forked: () => {
        this.frame.drawName();
        toast(
          "Another tab changed this project too, so your version is now a copy. Both are kept.",
        );
      },
    });
    const romsAdded = (): void => {
      if (this.session.state === "needsRom") this.session.restart();
    };
    this.services = { store, roms, workspace, tools: worker(), packer: new Packer(), romsAdded };

    const goTo: GoTo = (line, column = 0) => {
      this.frame.show("code");
      return this.code.reveal(line, column, true);
    };
    const screen = new Screen();
    this.code = new CodePane(this.services, worker(), goTo);
    this.session = new Session(worker(), screen.canvas, {
      project: () => workspace.project,
      breakpoints: () => this.code.editor.breakpoints,
      changed: this.followSession.bind(this),
      built: this.code.built.bind(this.code),
      breakpointsPlaced: this.placeBreakpoints.bind(this),
      findRoms: this.findRoms.bind(this),
    });
    this.code.onBreakpoints = () => void this.session.breakpointsChanged();
    this.machine = new MachinePane(this.services, this.session, screen, goTo);
    this.frame = new Frame(this.services, [this.code.element, this.machine.element], (isHushed) => {
      this.session.runner.isHushed = isHushed;
    });
    this.machine.draw();
  }

  /** Opens the link's project, or what this tab had, or what was saved last, or the first example. */
  async start(): Promise<void> {
    addEventListener("hashchange", () => void this.openLink());
    const { store, roms, tools, workspace } = this.services;
    await roms.load();
    // They will be wanted as soon as the engine has come.
    if (roms.images.size === 0) void roms.seekPublished(COMPUTERS, tools);
    if (await this.openLink()) return;
    const remembered = Workspace.remembered();
    const example = EXAMPLES.find(({ id }) => id === remembered);
    const all = example
      ? []
      : await store.projects().catch((error: unknown) => {
          toast(unreadableWarning(error));
          return [];
        });
    const stored = all.find(({ id }) => id === remembered) ?? all[0];
    try {
      if (stored) {
        workspace.openStored(stored);
        return;
      }
    } catch (error) {
      tell("That project cannot be opened", h("p", {}, reasonFor(error)));
    }
    await openExample((example ?? EXAMPLES[0])?.id ?? "", this.services);
  }

  private async openLink(): Promise<boolean> {
    if (!isProjectFragment(location.hash)) return false;
    try {
      const project = await fromFragment(location.hash);
      this.isOpeningLink = true;
      this.services.workspace.visit(project);
      return true;
    } catch (error) {
      forgetLink();
      tell(
        "This link cannot be opened",
        h("p", {}, `${capitalised(reasonFor(error))}. Your own projects are as they were.`),
      );
      return false;
    } finally {
      this.isOpeningLink = false;
    }
  }

  private opened(): void {
    if (!this.isOpeningLink) forgetLink();
    this.running = this.services.workspace.project;
    this.frame.drawName();
    this.code.opened();
    this.session.restart(false);
    void this.machine.survey();
  }

  private changed(): void {
    const [old, { project }] = [this.running, this.services.workspace];
    this.running = project;
    forgetLink();
    this.frame.drawName();
    this.code.changed();
    if (project.files !== old?.files && project.main === old?.main) this.session.edited();
    else if (project.name === old?.name) this.session.restart();
    void this.machine.survey();
  }

  private followSession(): void {
    const { stop, hasErrors } = this.session;
    this.machine.draw();
    this.frame.markErrors(hasErrors);
    if (stop === this.shownStop) return;
    this.shownStop = stop;
    this.code.editor.markStopped(undefined);
    const line = stop?.frames.find((it) => it.line && this.running?.files.has(it.line.path))?.line;
    if (!line) return;
    // Someone who is typing keeps their place, though each edit starts the program again.
    const shown = this.session.isStopFromEdit
      ? Promise.resolve()
      : this.code.reveal(line, 0, false);
    void shown.then(() => {
      if (stop === this.shownStop) this.code.editor.markStopped(line);
    });
  }

  private placeBreakpoints(placed: Breakpoint[]): void {
    this.code.editor.breakpoints = placed.filter(({ refusal }) => !refusal);
    const refusal = placed.find((it) => it.refusal)?.refusal;
    if (refusal) toast(`No breakpoint can go there: ${refusal.replaceAll("`", "")}.`);
  }

  /** Another tab may have been given some, or the site's publisher may have added them. */
  private async findRoms(): Promise<void> {
    const { roms, tools } = this.services;
    await roms.load();
    await roms.seekPublished(COMPUTERS, tools);
  }
}

/** A reload must not bring back a link's project in place of what has been done since. */
function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
