// The television, and what covers it when there is no picture.

import type { Computer } from "../engine/protocol";
import { chooseFiles } from "../ui/dialog";
import { type Child, fill, h } from "../ui/dom";

export class Screen {
  readonly canvas = h("canvas", {
    width: 320,
    height: 240,
    tabindex: 0,
    role: "application",
    "aria-label": "The machine's screen. It takes your keys while it has the focus.",
  });
  private readonly curtain = h("div", { class: "curtain" });
  readonly element = h("div", { class: "screen" }, this.canvas, this.curtain);

  /** With nothing, uncovers it. */
  cover(...children: Child[]): void {
    this.curtain.hidden = children.length === 0;
    fill(this.curtain, ...children);
  }

  askForRom(
    computer: Computer,
    missing: Computer["roms"],
    take: (files: File[]) => unknown,
    note?: string,
  ): void {
    const onclick = (): void => {
      chooseFiles(take);
    };
    this.cover(
      h("h2", {}, `The ${computer.title} needs its ROM`),
      h(
        "p",
        {},
        `Choose your copy of ${missing.map((it) => it.name).join(" and ")}, under any name. It stays in this browser.`,
      ),
      h("button", { class: "primary", onclick }, "Choose a ROM file…"),
      note && h("p", { class: "aside" }, note),
    );
  }
}
