import type { Order, Outcome } from "./protocol";

/** Its worker starts with the page, so that unsaved work can be zipped once the site has gone. */
export class Packer {
  private readonly worker = new Worker("packer.js");
  private readonly breakdown = new Promise<Outcome>((resolve) => {
    this.worker.onerror = () => {
      resolve({ fault: "the page's worker could not be started" });
    };
  });

  pack(order: Order): Promise<Outcome> {
    const { port1, port2 } = new MessageChannel();
    const outcome = new Promise<Outcome>((resolve) => {
      port1.onmessage = ({ data }: MessageEvent<Outcome>) => {
        port1.close();
        resolve(data);
      };
    });
    this.worker.postMessage(order, [port2]);
    return Promise.race([outcome, this.breakdown]);
  }
}
