import type { Answer, Bytes, Code, Files, FromWorker, Job, Question, ToWorker } from "./protocol";

/** The longest that any job may take. */
const PATIENCE_S = 60;
/** A job that is no longer wanted still has this long to finish, as a new worker costs more. */
const GRACE_MS = 2000;

export interface EngineSource {
  workerUrl: string;
  code: Promise<Code>;
  roms: () => Iterable<Bytes>;
}

interface Running {
  started: number;
  finish: (reply: FromWorker) => void;
}

/** One worker, which does a job at a time. One that fails or takes too long is replaced. */
export class EngineClient {
  /** Told when the worker has gone, with whatever it was running. */
  onLost: () => void = () => undefined;
  private worker: Worker | undefined;
  private sentFiles: Files = new Map();
  private sentRoms = new Set<Bytes>();
  private queue: Promise<unknown> = Promise.resolve();
  private running: Running | undefined;

  constructor(private readonly source: EngineSource) {}

  /**
   * Without `files`, the job has those of the last. It never rejects.
   * Once `unwanted` is aborted, the job is hurried, so that it does not hold up those behind it.
   */
  ask<J extends Job>(
    job: J,
    question: Question<J>,
    files?: Files,
    unwanted?: AbortSignal,
  ): Promise<Answer<J>> {
    const answer = this.queue
      .then(() => this.send({ job, ...question }, files ?? this.sentFiles, unwanted))
      .catch((error: unknown): FromWorker => ({ fault: String(error) }))
      .then((reply): Answer<J> => {
        if ("answer" in reply) return reply.answer as Answer<J>;
        this.discard();
        const text = `the job was stopped: ${reply.fault}`;
        return { value: null, messages: [{ severity: "error", text }] };
      });
    this.queue = answer;
    return answer;
  }

  /** Those that the last job did not have. */
  unsentRoms(): Bytes[] {
    return [...this.source.roms()].filter((rom) => !this.sentRoms.has(rom));
  }

  /** Stops the job that is being done, unless it ends soon by itself. */
  hurry(): void {
    const job = this.running;
    if (!job) return;
    const stop = (): void => {
      if (this.running === job) job.finish({ fault: "something newer took its place" });
    };
    setTimeout(stop, job.started + GRACE_MS - performance.now());
  }

  private async send(request: object, files: Files, unwanted?: AbortSignal): Promise<FromWorker> {
    const message: ToWorker = { request, files: [], roms: [] };
    const isNew = !this.worker;
    const worker = (this.worker ??= new Worker(this.source.workerUrl));
    // It starts while the code is still coming, and may fail before it has a job.
    const breakdown = new Promise<FromWorker>((resolve) => {
      worker.onerror = () => {
        resolve({ fault: "the page's worker could not be started" });
      };
    });
    if (isNew) message.code = await this.source.code;
    for (const path of new Set([...files.keys(), ...this.sentFiles.keys()])) {
      if (files.get(path) !== this.sentFiles.get(path)) message.files.push([path, files.get(path)]);
    }
    message.roms = this.unsentRoms();
    message.roms.forEach((rom) => this.sentRoms.add(rom));
    this.sentFiles = files;

    return new Promise((resolve) => {
      const hurry = this.hurry.bind(this);
      const finish = (reply: FromWorker): void => {
        unwanted?.removeEventListener("abort", hurry);
        clearTimeout(timer);
        this.running = undefined;
        resolve(reply);
      };
      const timer = setTimeout(() => {
        finish({ fault: `it was still going after ${PATIENCE_S} s` });
      }, PATIENCE_S * 1000);
      this.running = { started: performance.now(), finish };
      unwanted?.addEventListener("abort", hurry);
      if (unwanted?.aborted) hurry();
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        finish(data);
      };
      void breakdown.then(finish);
      worker.postMessage(message);
    });
  }

  private discard(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.sentFiles = new Map();
    this.sentRoms.clear();
    this.onLost();
  }
}
