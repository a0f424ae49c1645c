// The debugger's buttons, and what it shows of a program that has stopped.

import type { Files, Motion, Stop } from "../engine/protocol";
import { type Child, fill, h } from "../ui/dom";
import { type Icon, iconButton } from "../ui/icons";
import { type GoTo, lineLink, troubleReport } from "../ui/messages";
import type { Session } from "./session";

const MOVES: { icon: Icon; label: string; key: string; motion: Motion; isBack?: true }[] = [
  { icon: "playBack", label: "Run back", key: "Shift+F8", motion: "continue", isBack: true },
  { icon: "overBack", label: "Step back", key: "Shift+F10", motion: "over", isBack: true },
  { icon: "over", label: "Step over", key: "F10", motion: "over" },
  { icon: "into", label: "Step into", key: "F7", motion: "into" },
  { icon: "out", label: "Step out", key: "Shift+F7", motion: "out" },
  { icon: "play", label: "Continue", key: "F8", motion: "continue" },
];

export class DebugPanel {
  /** On a phone these stay in view, under the code or the machine. */
  readonly buttons = h("div", { class: "debug-buttons", role: "group", "aria-label": "Stepping" });
  readonly element = h("section", { class: "debug", "aria-label": "Debugger" });
  private shown: Stop | undefined;

  constructor(
    private readonly session: Session,
    private readonly goTo: GoTo,
  ) {
    for (const { icon, label, key, motion, isBack } of MOVES) {
      const go = (): unknown => session.go(motion, isBack);
      const button = iconButton(icon, label, go);
      button.title = `${label} (${key})`;
      button.append(h("span", {}, label));
      this.buttons.append(button);
      addEventListener("keydown", (event) => {
        if (!session.isDebugging || (event.shiftKey ? "Shift+" : "") + event.key !== key) return;
        event.preventDefault();
        go();
      });
    }
  }

  draw(files: Files): void {
    const { isDebugging, stop, state } = this.session;
    this.element.hidden = this.buttons.hidden = !isDebugging;
    // Not `disabled`, which would lose the focus at every step.
    for (const button of this.buttons.children) button.ariaDisabled = String(!stop);
    this.element.classList.toggle("stale", !stop);
    if (state === "starting") {
      this.shown = undefined;
      fill(
        this.element,
        h(
          "p",
          { class: "dim" },
          "It will stop at a breakpoint, a crash or an error, or when you pause it.",
        ),
      );
    }
    if (!stop || stop === this.shown) return;
    const frames = stop.frames.map(({ name, text, line }) =>
      h("li", {}, h("span", {}, name), h("code", {}, text), line && lineLink(line, this.goTo)),
    );
    const flags = stop.flags.map(([name, isSet]) =>
      h("span", { class: isSet && "set" }, `${name}=${Number(isSet)}`),
    );
    fill(
      this.element,
      stop.severity === "error" && troubleReport(stop, files, this.goTo),
      part("Call stack", h("ol", { class: "frames" }, ...frames)),
      part(
        "BASIC variables",
        stop.variables.length > 0
          ? values("variables", stop.variables, this.shown?.variables)
          : h("p", { class: "dim" }, "None yet."),
      ),
      part(
        "Registers",
        values("registers", stop.registers, this.shown?.registers),
        h("p", { class: "flags" }, ...flags),
      ),
    );
    this.shown = stop;
  }
}

function part(title: string, ...children: Child[]): HTMLElement {
  return h("div", {}, h("h2", { class: "caption" }, title), ...children);
}

/** Those that differ from the last stop's are marked. */
function values(kind: string, all: [string, string][], before = all): HTMLElement {
  const old = new Map(before);
  const entry = ([name, value]: [string, string]): HTMLElement =>
    h(
      "div",
      {},
      h("dt", {}, name),
      h("dd", { class: old.get(name) !== value && "changed" }, value),
    );
  return h("dl", { class: kind }, ...all.map(entry));
}
