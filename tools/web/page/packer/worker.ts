// Makes zips and exports away from the page, which a large one would freeze.

import { zipSync } from "fflate";
import type { Bytes } from "../engine/protocol";
import { exportedPage } from "../player/export";
import { reasonFor } from "../project/project";
import type { Order, Outcome } from "./protocol";

async function pack(order: Order): Promise<Bytes | string> {
  if (order.kind === "html") return exportedPage(order.project, order.roms);
  return zipSync(Object.fromEntries(order.project.files));
}

addEventListener("message", ({ data, ports: [port] }: MessageEvent<Order>) => {
  void pack(data)
    .then((contents): Outcome => ({ file: new Blob([contents]) }))
    .catch((error: unknown): Outcome => ({ fault: reasonFor(error) }))
    .then((outcome) => port?.postMessage(outcome));
});
