// The machine's own keyboard, and a joystick, on the screen.

import type { Legends } from "../engine/protocol";
import { h } from "../ui/dom";
import type { Keys } from "./keys";

const TOP_ROWS = ["1234567890", "QWERTYUIOP", "ASDFGHJKL\n"];
const ARROWS = { 5: "←", 6: "↓", 7: "↑", 8: "→" };

interface Layout {
  /** `^` is the shift, and `$` is SYMBOL SHIFT. */
  bottomRow: string;
  labels: Partial<Record<string, string>>;
  /** What the shift does that types no character, so that the ROM's tables do not name it. */
  editing: Partial<Record<string, string>>;
}

const ZX81: Layout = {
  bottomRow: "^ZXCVBNM. ",
  labels: { "^": "SHIFT", "\n": "NEW LINE", " ": "SPACE" },
  editing: { ...ARROWS, 1: "EDIT", 9: "GRAPH", 0: "RUBOUT", Q: '""', "\n": "FUNC" },
};
const SPECTRUM: Layout = {
  bottomRow: "^ZXCVBNM$ ",
  labels: { "^": "CAPS SHIFT", $: "SYMBOL SHIFT", "\n": "ENTER", " ": "SPACE" },
  editing: {
    ...ARROWS,
    1: "EDIT",
    2: "CAPS",
    3: "TRUE",
    4: "INV",
    9: "GRAPH",
    0: "DELETE",
    " ": "BREAK",
  },
};
const LAYOUTS: Partial<Record<string, Layout>> = {
  zx80: { ...ZX81, editing: { ...ARROWS, 9: "HOME", 0: "RUBOUT", "\n": "EDIT" } },
  zx81: ZX81,
  ts1000: {
    ...ZX81,
    labels: { ...ZX81.labels, "\n": "ENTER" },
    editing: { ...ZX81.editing, 0: "DELETE" },
  },
};
const KEY_NAMES: Partial<Record<string, string>> = {
  "^": "shift",
  $: "symbol",
  "\n": "enter",
  " ": "space",
};
const STICK = { left: "←", up: "↑", down: "↓", right: "→", fire: "FIRE" };

export class SoftKeyboard {
  readonly element = h("div", {
    class: "keyboard",
    role: "group",
    "aria-label": "The machine's keys",
  });
  /** The shift that is down until the next key comes up, so that one finger is enough. */
  private latched: { shift: string; button: HTMLElement } | undefined;

  constructor(private readonly keys: Keys) {
    this.element.addEventListener("keydown", (event) => {
      this.moveFocus(event);
    });
    this.element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
    });
  }

  show(machine: string, legends: Partial<Record<string, Legends>>): void {
    if (this.element.dataset.machine === machine) return;
    this.unlatch();
    this.element.dataset.machine = machine;
    const layout = LAYOUTS[machine] ?? SPECTRUM;
    const marks = Array.from(TOP_ROWS.join("") + layout.bottomRow);
    const stick = Object.entries(STICK).map(([key, label]) =>
      this.wire(h("button", { class: "stick", "aria-label": `Joystick ${key}` }, label), key),
    );
    const keys = marks.map((mark) => this.drawKey(mark, layout, legends[mark]));
    this.element.replaceChildren(...keys, ...stick);
    keys[0]?.setAttribute("tabindex", "0");
  }

  private drawKey(mark: string, layout: Layout, legends: Legends | undefined): HTMLElement {
    const label = layout.labels[mark] ?? mark;
    const editing = layout.editing[mark];
    const hasOneShift = !layout.bottomRow.includes("$");
    const legend = (kind: string, text?: string | null): HTMLElement =>
      h("span", { class: kind, "data-long": (text?.length ?? 0) > 7 }, text);
    const cap = h(
      "span",
      { class: "cap" },
      legend("shifted", legends?.shifted ?? (hasOneShift ? editing : null)),
      h("span", { class: label.length > 1 ? "label word" : "label" }, label),
      legend("command", legends?.command ?? (hasOneShift ? null : editing)),
    );
    const name = KEY_NAMES[mark] ?? mark;
    const key = h(
      "button",
      { class: `key key-${name}`, "aria-label": label },
      legend("extended", legends?.extended),
      cap,
      !hasOneShift && legend("extended-shifted", legends?.extendedShifted),
    );
    return this.wire(key, name);
  }

  private wire(button: HTMLElement, key: string): HTMLElement {
    const isShift = key === "shift" || key === "symbol";
    let isDown = false;
    const press = (): void => {
      isDown = true;
      button.classList.add("down");
      // The full stop is known only by what it types.
      const typed = key === "." ? (this.latched ? "," : ".") : undefined;
      if (isShift) this.toggle(key, button);
      else this.keys.down(key, typed);
    };
    const release = (): void => {
      if (!isDown) return;
      isDown = false;
      button.classList.remove("down");
      if (isShift) return;
      this.keys.up(key);
      this.unlatch();
    };
    button.tabIndex = -1;
    if (isShift) button.ariaPressed = "false";
    button.addEventListener("pointerdown", (event) => {
      // The real keyboard's focus stays where it is.
      event.preventDefault();
      press();
    });
    button.addEventListener("keydown", (event) => {
      if ([" ", "Enter"].includes(event.key) && !event.repeat) press();
    });
    for (const event of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
      button.addEventListener(event, release);
    }
    return button;
  }

  private toggle(shift: string, button: HTMLElement): void {
    if (!this.latched) {
      this.latched = { shift, button };
      button.ariaPressed = "true";
      this.keys.down(shift);
      return;
    }
    const areBothDown = this.latched.shift !== shift;
    this.unlatch();
    if (areBothDown) {
      this.keys.down("extend");
      this.keys.up("extend");
    }
  }

  private unlatch(): void {
    if (!this.latched) return;
    this.keys.up(this.latched.shift);
    this.latched.button.ariaPressed = "false";
    this.latched = undefined;
  }

  /** It is one stop for Tab, and the arrows move within it. */
  private moveFocus(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const buttons = [...this.element.querySelectorAll("button")];
    const from = buttons.findIndex((it) => it === event.target);
    const to = buttons[Math.min(from + step, buttons.length - 1)];
    if (!to) return;
    for (const button of buttons) button.tabIndex = button === to ? 0 : -1;
    to.focus();
  }
}
