// Keeps a worker's machine going at its true speed, and shows and sounds it.

import type { EngineClient } from "../engine/client";
import type { Message, Picture, Turn } from "../engine/protocol";
import { Keys } from "./keys";
import { Speaker } from "./speaker";

/** After a longer wait than this, in seconds, the machine does not try to catch up. */
const LONGEST_TURN = 0.2;
const FAST_FORWARD = 8;
const FRAME_MS = 20;
const WIDEST = 1920;

export class Runner {
  readonly keys = new Keys();
  readonly speaker = new Speaker();
  isFast = false;
  /** Something else needs the sound to itself. */
  isHushed = false;
  onTurn: (turn: Turn) => void = () => undefined;
  onFailure: (messages: Message[]) => void = () => undefined;
  /** Stands for the loop that is wanted, if one is. */
  private wanted: object | undefined;
  private readonly unscaled = document.createElement("canvas");
  /** In the device's own pixels. */
  private shownWidth = 0;
  /** Whether the canvas must be drawn again, even if the picture is the same. */
  private isStale = false;

  constructor(
    private readonly engine: EngineClient,
    private readonly canvas: HTMLCanvasElement,
  ) {
    this.keys.listenTo(canvas);
    new ResizeObserver(() => {
      this.shownWidth = canvas.clientWidth * devicePixelRatio || this.shownWidth;
      this.isStale = true;
    }).observe(canvas);
  }

  start(): void {
    if (this.wanted) return;
    this.keys.forgetPresses();
    void this.loop((this.wanted = {}));
  }

  halt(): void {
    this.wanted = undefined;
  }

  clear(): void {
    this.canvas.getContext("2d")?.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.isStale = true;
  }

  private async loop(self: object): Promise<void> {
    let last = performance.now() - FRAME_MS;
    while (self === this.wanted) {
      const now = performance.now();
      const pace = this.isFast ? FAST_FORWARD : this.speaker.tempo;
      const seconds = Math.min((now - last) / 1000, LONGEST_TURN) * pace;
      last = now;
      const rate = this.isFast || this.isHushed ? null : this.speaker.rate;
      const nextFrame = new Promise(requestAnimationFrame);
      const keys = this.keys.take();
      const { value: turn, messages } = await this.engine.ask("run", { seconds, keys, rate });
      if (!turn) {
        if (self !== this.wanted) return;
        this.halt();
        this.onFailure(messages);
        return;
      }
      if (turn.picture) this.take(turn.picture);
      if (turn.picture || this.isStale) this.show();
      if (turn.sound) this.speaker.play(new Float32Array(turn.sound.buffer));
      this.onTurn(turn);
      await nextFrame;
    }
  }

  private take({ width, rgba }: Picture): void {
    const image = new ImageData(new Uint8ClampedArray(rgba.buffer), width);
    drawOn(this.unscaled, width, image.height)?.putImageData(image, 0, 0);
  }

  /** Enlarged by a whole number and then left to shrink smoothly, all its pixels look alike. */
  private show(): void {
    this.isStale = false;
    const { width, height } = this.unscaled;
    const scale = Math.max(1, Math.ceil(Math.min(this.shownWidth, WIDEST) / width));
    const context = drawOn(this.canvas, width * scale, height * scale);
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.unscaled, 0, 0, this.canvas.width, this.canvas.height);
  }
}

function drawOn(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D | null {
  if (canvas.width !== width || canvas.height !== height)
    [canvas.width, canvas.height] = [width, height];
  return canvas.getContext("2d");
}
