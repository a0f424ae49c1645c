import { Dialog } from "../ui/dialog";
import { h } from "../ui/dom";

type Keys = [keys: string[], meaning: string][];

const MACHINE: Keys = [
  [["Ctrl"], "SYMBOL SHIFT"],
  [["Alt"], "CAPS SHIFT, or SHIFT"],
  [["F2"], "EXTEND, or FUNCTION"],
  [["Esc"], "BREAK"],
  [["Arrows", "`"], "The joystick, and fire"],
  [["Tab"], "Leave the screen"],
];
const EDITOR: Keys = [
  [["Ctrl+Space"], "Complete"],
  [["Ctrl+F"], "Find and replace"],
  [["Esc", "Tab"], "Leave the editor"],
  [["F9"], "Set or clear a breakpoint"],
  [["F10", "F7"], "Step over, and into"],
  [["F8"], "Continue"],
  [["Shift+F10", "Shift+F8"], "Step back, and run backwards"],
];

export function showHelp(): void {
  const table = (title: string, all: Keys): HTMLElement => {
    const row = ([keys, meaning]: Keys[number]): HTMLElement =>
      h("tr", {}, h("td", {}, ...keys.map((key) => h("kbd", {}, key))), h("td", {}, meaning));
    return h("div", {}, h("h3", { class: "caption" }, title), h("table", {}, ...all.map(row)));
  };
  new Dialog("About zxforge", "wide").show(
    h(
      "p",
      {},
      "Write BASIC and Z80 for the ZX80, ZX81, Timex Sinclair 2068 and Spectrums, and run it as you type. Drop a tape, a snapshot, a cartridge, a zip or a recording anywhere on this page, or paste a listing.",
    ),
    h(
      "p",
      {},
      "Your work stays in this browser, and the page works offline. A browser may clear its store, so download what you care for.",
    ),
    h(
      "div",
      { class: "pair" },
      table("At the machine, once you click its screen", MACHINE),
      table("In the editor and the debugger", EDITOR),
    ),
    h(
      "p",
      { class: "aside" },
      "zxforge is under the MIT or the Apache 2.0 licence. The ROMs are not a part of it. ",
      h("a", { href: "licences.txt", target: "_blank" }, "Licences"),
    ),
  );
}
