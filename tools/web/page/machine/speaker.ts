/** How far ahead of the ear sound is queued, in seconds. It grows on a device that falls behind. */
const LEAST_LEAD = 0.08;
const MOST_LEAD = 0.24;
const LEAD_STEP = 0.02;

/** Plays samples end to end. */
export class Speaker {
  isMuted = false;
  private context: AudioContext | undefined;
  private lead = LEAST_LEAD;
  /** The sample of the context's clock at which the queue runs out. */
  private end = 0;

  constructor() {
    // A browser allows sound only once the user has done something.
    const wake = (): void => {
      this.context ??= new AudioContext();
      if (this.context.state !== "running") void this.context.resume();
    };
    for (const event of ["pointerup", "keydown"]) addEventListener(event, wake, { capture: true });
  }

  /** The rate of the samples that it wants, if it wants any. */
  get rate(): number | null {
    return !this.isMuted && this.context?.state === "running" ? this.context.sampleRate : null;
  }

  /**
   * How much faster the machine should run. The sound card's clock is not the screen's, so without
   * this the queue would in time run dry or overflow.
   */
  get tempo(): number {
    if (!this.context || this.rate === null) return 1;
    const queued = this.end / this.rate - this.context.currentTime;
    return queued < 0 ? 1 : 1 + Math.max(-0.05, Math.min(0.02, (this.lead - queued) / 2));
  }

  play(samples: Float32Array<ArrayBuffer>): void {
    const { context, rate } = this;
    if (!context || rate === null || samples.length === 0) return;
    const now = context.currentTime * rate;
    if (this.end < now) {
      const wasHiccup = this.end > 0 && now - this.end < MOST_LEAD * rate;
      if (wasHiccup) this.lead = Math.min(MOST_LEAD, this.lead + LEAD_STEP);
      this.end = Math.ceil(now + this.lead * rate);
    }
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.end / rate);
    this.end += samples.length;
  }
}
