// The real keyboard and gamepads.

import type { KeyInput } from "../engine/protocol";

const NAMED: Partial<Record<string, string>> = {
  AltLeft: "shift",
  ControlLeft: "symbol",
  Enter: "enter",
  NumpadEnter: "enter",
  Space: "space",
  Backspace: "delete",
  Delete: "delete",
  Escape: "break",
  F2: "extend",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowUp: "up",
  ArrowRight: "right",
  ControlRight: "fire",
  Insert: "fire",
  Backquote: "fire",
};

/** By their numbers in the standard mapping. */
const PAD_BUTTONS: Record<number, string> = {
  0: "fire",
  1: "space",
  2: "fire",
  9: "enter",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
const DEAD_ZONE = 0.5;

/** Gathers what is pressed, by whatever means, until the machine's next turn. */
export class Keys {
  private inputs: KeyInput[] = [];
  private readonly held = new Set<string>();
  private heldOnPads = new Set<string>();

  down(key: string, typed?: string): void {
    if (this.held.has(key)) return;
    this.held.add(key);
    this.inputs.push({ down: key });
    if (typed !== undefined) this.inputs.push({ typed });
  }

  up(key: string): void {
    if (this.held.delete(key)) this.inputs.push({ up: key });
  }

  take(): KeyInput[] {
    this.readPads();
    return this.inputs.splice(0);
  }

  /** Forgets what has been pressed at a machine that was standing still. */
  forgetPresses(): void {
    this.inputs = this.inputs.filter((input) => "up" in input);
  }

  /** Takes the keys while an element has the focus. Tab and most function keys stay the browser's. */
  listenTo(element: HTMLElement): void {
    element.addEventListener("keydown", (event) => {
      const isCharacter = /^.$/u.test(event.key);
      if (event.metaKey || !(isCharacter || event.code in NAMED)) return;
      event.preventDefault();
      const key = keyOf(event);
      this.down(key, isCharacter && key !== "fire" ? event.key : undefined);
    });
    element.addEventListener("keyup", (event) => {
      if (this.held.has(keyOf(event))) event.preventDefault();
      this.up(keyOf(event));
    });
    element.addEventListener("blur", () => {
      for (const key of this.held) this.up(key);
    });
  }

  private readPads(): void {
    const held = new Set<string>();
    // A page that is not secure may have no gamepads at all.
    for (const pad of "getGamepads" in navigator ? navigator.getGamepads() : []) {
      if (!pad) continue;
      for (const [button, key] of Object.entries(PAD_BUTTONS)) {
        if (pad.buttons[Number(button)]?.pressed) held.add(key);
      }
      const [x = 0, y = 0] = pad.axes;
      if (Math.abs(x) > DEAD_ZONE) held.add(x < 0 ? "left" : "right");
      if (Math.abs(y) > DEAD_ZONE) held.add(y < 0 ? "up" : "down");
    }
    for (const key of this.heldOnPads) if (!held.has(key)) this.up(key);
    for (const key of held) this.down(key);
    this.heldOnPads = held;
  }
}

function keyOf({ code }: KeyboardEvent): string {
  return NAMED[code] ?? /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? code;
}
