// Runs the engine away from the page, which so stays alive whatever a source or a program does.

import load, { Engine } from "../../generated/engine";
import { call } from "./call";
import type { Bytes, FromWorker, ToWorker } from "./protocol";

let engine: Engine | undefined;

function reply(message: FromWorker, attachments: Bytes[] = []): void {
  postMessage(message, { transfer: attachments.map((bytes) => bytes.buffer) });
}

async function work({ code, files, roms, request }: ToWorker): Promise<void> {
  if (code) await load({ module_or_path: code });
  engine ??= new Engine();
  for (const [path, contents] of files) engine.setFile(path, contents);
  for (const rom of roms) engine.addRom(rom);
  const attachments: Bytes[] = [];
  reply({ answer: call(engine, request, attachments) }, attachments);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  work(data).catch((error: unknown) => {
    reply({ fault: String(error) });
  });
});
