// An exported page: one project, its machine and its keyboard.

import { read, refuseRom } from "../dialogs/reading";
import { EngineClient } from "../engine/client";
import type { Bytes, Message } from "../engine/protocol";
import { Roms } from "../machine/roms";
import { Screen } from "../machine/screen";
import { Session } from "../machine/session";
import { SoftKeyboard } from "../machine/soft-keyboard";
import { fromBase64, gunzip } from "../project/packing";
import { fromPortable } from "../project/portable";
import { Store } from "../project/store";
import { Dialog } from "../ui/dialog";
import { fill, h } from "../ui/dom";
import { iconButton, relabel } from "../ui/icons";
import { messageList } from "../ui/messages";
import type { Cargo } from "./export";

/** The build fills this in. */
declare const BUILT_WORKER: string;

const cargo = JSON.parse(document.querySelector("#cargo")?.textContent ?? "") as Cargo;
const project = fromPortable(cargo.project);
const [included, roms] = [cargo.roms.map(fromBase64), new Roms(new Store())];
const engine = new EngineClient({
  workerUrl: URL.createObjectURL(new Blob([BUILT_WORKER], { type: "text/javascript" })),
  code: gunzip(fromBase64(cargo.engine)) as Promise<Bytes>,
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
  async findRoms() {
    const before = roms.images.size;
    await roms.load();
    return roms.images.size > before;
  },
});
const keyboard = new SoftKeyboard(session.runner.keys);

function draw(): void {
  const { state, launched } = session;
  if (state === "needsRom" && launched)
    screen.askForRom(launched.computer, roms.missingFor(launched.computer), takeRoms);
  else if (state === "failed") screen.cover(messageList(problems));
  else if (state === "starting") screen.cover(h("p", { class: "waiting" }, "Starting…"));
  else screen.cover();
  keyboard.element.hidden = !launched?.legends;
  if (!launched?.legends) return;
  keyboard.show(launched.computer.id, launched.legends);
  const owner = launched.computer.roms[0]?.owner ?? "";
  credit.textContent = `Made with zxforge. The ${launched.computer.title}'s ROM is ${owner}.`;
}

async function takeRoms(chosen: File[]): Promise<void> {
  const files = await read(chosen);
  if (!files?.size) return;
  const known = (await engine.ask("arrange", {}, files)).value?.roms ?? [];
  if (known.length === 0) refuseRom();
  // If the store refuses them, they serve until the page is closed.
  await roms.add(known).catch(() => undefined);
  restart();
}

function restart(): void {
  session.restart();
  screen.canvas.focus();
}

const sound = iconButton("sound", "Mute", () => {
  const isMuted = (session.runner.speaker.isMuted = !session.runner.speaker.isMuted);
  relabel(sound, isMuted ? "muted" : "sound", isMuted ? "Unmute" : "Mute");
  screen.canvas.focus();
});
const fullScreen = async (): Promise<void> => {
  await screen.element.requestFullscreen();
  screen.canvas.focus();
};
const controls = h(
  "div",
  { class: "controls" },
  h("h1", {}, project.name),
  iconButton("restart", "Restart", restart),
  sound,
  document.fullscreenEnabled && iconButton("expand", "Full screen", fullScreen),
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
    credit,
    licences,
  ),
);
restart();
