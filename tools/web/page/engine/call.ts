import type { Engine } from "../../generated/engine";
import type { Answer, Bytes, Job } from "./protocol";

/** Does a job, and puts the bytes of its answer in their places. */
export function call<J extends Job>(
  engine: Engine,
  request: object,
  attachments: Bytes[] = [],
): Answer<J> {
  const revive = (_key: string, value: unknown): unknown => {
    if (typeof value !== "object" || value === null || !("$attachment" in value)) return value;
    const bytes = engine.takeAttachment(Number(value.$attachment)) as Bytes;
    attachments.push(bytes);
    return bytes;
  };
  return JSON.parse(engine.ask(JSON.stringify(request)), revive) as Answer<J>;
}
