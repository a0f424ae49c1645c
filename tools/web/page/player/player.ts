// An exported page: one project, its machine and its keyboard.

import { takeRoms } from "../dialogs/roms";
import { EngineClient } from "../engine/client";
import { unpackedEngine } from "../engine/code";
import type { Message } from "../engine/protocol";
import { fullScreenButton, muteButton } from "../machine/controls";
import { Roms } from "../machine/roms";
import { Screen } from "../machine/screen";
import { Session } from "../machine/session";
import { SoftKeyboard } from "../machine/soft-keyboard";
import { fromBase64 } from "../project/packing";
import { fromPortable } from "../project/portable";
import { Store } from "../project/store";
import { Dialog } from "../ui/dialog";
import { fill, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { messageList } from "../ui/messages";
import { toasts } from "../ui/toast";
import type { Cargo } from "./export";

/** The build fills this in. */
declare const BUILT_WORKER: string;

const cargo = JSON.parse(document.querySelector("#cargo")?.textContent ?? "") as Cargo;
const project = fromPortable(cargo.project);
const [included, roms] = [cargo.roms.map(fromBase64), new Roms(new Store())];
const engine = new EngineClient({
  workerUrl: URL.createObjectURL(new Blob([BUILT_WORKER], { type: "text/javascript" })),
  code: unpackedEngine(new Blob([fromBase64(cargo.engine)]).stream()).arrayBuffer(),
  roms: () => [...included, ...roms.images.values()],
});

const screen = new Screen();
const credit = h("p", { class: "aside" });
let problems: Message[] = [];
const session = new Session(engine, screen.canvas, {
  project: () => project,
  breakpoints: () => [],
  breakpointsPlaced: () => undefined,
  built: (messages) => (problems = messages),
  changed: draw,
  findRoms: () => roms.load(),
});
const keyboard = new SoftKeyboard(session.runner.keys);

function draw(): void {
  const { state, launched } = session;
  const take = (files: File[]): unknown =>
    takeRoms(files, { tools: engine, roms, romsAdded: restart });
  if (state === "needsRom" && launched)
    screen.askForRom(launched.computer, roms.missingFor(launched.computer), take);
  else if (state === "failed") screen.cover(messageList(problems));
  else if (state === "starting") screen.cover(h("p", { class: "waiting" }, "Starting…"));
  else screen.cover();
  keyboard.element.hidden = !launched?.legends;
  if (!launched?.legends) return;
  keyboard.show(launched.computer.id, launched.legends);
  const owner = launched.computer.roms[0]?.owner ?? "";
  credit.textContent = `Made with zxforge. The ${launched.computer.title}'s ROM is ${owner}.`;
}

function restart(): void {
  session.restart();
  screen.canvas.focus();
}

const sound = muteButton(session.runner.speaker);
// The game goes on, and so needs the keys back.
sound.addEventListener("click", () => {
  screen.canvas.focus();
});
const controls = h(
  "div",
  { class: "controls" },
  h("h1", {}, project.name),
  iconButton("restart", "Restart", restart),
  sound,
  fullScreenButton(screen),
);
const showLicences = (): void => {
  new Dialog("Licences of this player", "wide").show(
    h("pre", { class: "licences", tabindex: 0 }, cargo.licences),
  );
};
const licences = h("button", { class: "quiet", onclick: showLicences }, "Licences");
document.title = project.name;
fill(
  document.body,
  h(
    "main",
    { class: "machine-pane player" },
    controls,
    screen.element,
    keyboard.element,
    h("footer", {}, credit, licences),
  ),
  toasts,
);
restart();
