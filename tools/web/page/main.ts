import { App } from "./app";
import { unpackedEngine } from "./engine/code";
import { PACKED_ENGINE } from "./engine/protocol";
import { reasonFor } from "./project/project";
import { tell } from "./ui/dialog";
import { h } from "./ui/dom";
import { toast } from "./ui/toast";

async function compileEngine(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(PACKED_ENGINE);
  if (!ok || !body) throw new Error(`${PACKED_ENGINE} is missing from this site (${status})`);
  return WebAssembly.compileStreaming(unpackedEngine(body)).catch((error: unknown) => {
    throw new Error(`${PACKED_ENGINE} could not be unpacked and compiled: ${reasonFor(error)}`);
  });
}

/** A page that is not secure has no service worker, and so no life offline. */
async function keepForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const registration = await navigator.serviceWorker.register("offline.js");
  const announce = (): void => {
    if (!registration.waiting || !navigator.serviceWorker.controller) return;
    toast("A newer zxforge is ready. It starts once all of this one's tabs have been closed.");
  };
  announce();
  registration.onupdatefound = () =>
    registration.installing?.addEventListener("statechange", announce);
}

async function start(): Promise<void> {
  const code = compileEngine();
  await Promise.all([code, new App(code).start()]);
  await keepForOffline().catch(() => {
    toast("This browser will not keep the page for use offline.");
  });
}

start().catch((error: unknown) => {
  tell("zxforge could not start", h("p", {}, reasonFor(error)));
});
