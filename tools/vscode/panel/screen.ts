// The page in the screen's panel: it draws pictures, and tells of keys.

import type { FromPanel, Screen, ToPanel } from "../src/messages";

const editor = acquireVsCodeApi();
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const status = document.querySelector("p") as HTMLParagraphElement;

let shown: Screen | undefined;
let isFast = false;

function send(message: FromPanel): void {
  editor.postMessage(message);
}

function describe(): void {
  const hasKeys = document.hasFocus() && document.activeElement === canvas;
  const running = `${isFast ? "fast-forwarding" : "running"}${hasKeys ? "" : ". Click it to type"}`;
  const text = shown
    ? `${shown.machine}: ${shown.running ? running : "stopped"}.`
    : "No program is running.";
  // A screen reader would say it again at every frame.
  if (status.textContent !== text) status.textContent = text;
}

async function draw(screen: Screen): Promise<void> {
  shown = screen;
  const png = Uint8Array.from(atob(screen.png), (byte) => byte.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([png]));
  [canvas.width, canvas.height] = [picture.width, picture.height];
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  picture.close();
  describe();
  send({ request: "nextScreen", afresh: false });
}

/** The debugger's function keys, the Command Palette and the way out stay the editor's. */
function isForEditor({ code, metaKey, ctrlKey, shiftKey }: KeyboardEvent): boolean {
  const isFunctionKey = /^F\d+$/.test(code) && code !== "F7" && code !== "F8";
  return isFunctionKey || metaKey || (shiftKey && (code === "Tab" || (ctrlKey && code === "KeyP")));
}

canvas.addEventListener("keydown", (event) => {
  if (isForEditor(event)) return;
  // Or SYMBOL SHIFT and P, which is a quote, would open a file.
  event.preventDefault();
  event.stopPropagation();
  if (event.repeat) return;
  if (event.code === "F7") {
    isFast = !isFast;
    send({ request: "fastForward", on: isFast });
    describe();
  } else {
    const text = /^.$/u.test(event.key) ? event.key : undefined;
    send({ request: "keys", keys: [{ code: event.code, down: true, text }] });
  }
});

canvas.addEventListener("keyup", (event) => {
  // Or a lone Alt would open the menus.
  if (!isForEditor(event)) {
    event.preventDefault();
    event.stopPropagation();
  }
  send({ request: "keys", keys: [{ code: event.code, down: false }] });
});

canvas.addEventListener("focus", describe);
canvas.addEventListener("blur", () => {
  send({ request: "releaseKeys" });
  describe();
});
window.addEventListener("focus", () => canvas.focus());

window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  if (data.kind === "screen") {
    void draw(data.screen);
    return;
  }
  [shown, isFast] = [undefined, false];
  describe();
  if (data.kind === "started") send({ request: "nextScreen", afresh: true });
});

if (document.hasFocus()) canvas.focus();
send({ request: "nextScreen", afresh: true });
