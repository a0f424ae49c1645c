// The site has the engine in xz, which is a quarter smaller than gzip, and needs nothing of a host.

import { XzReadableStream } from "xz-decompress";

const LONGEST_STRETCH_MS = 25;

/** It is unpacked as it comes, and has the type that a browser needs to compile it so too. */
export function unpackedEngine(packed: ReadableStream<Uint8Array>): Response {
  const headers = { "Content-Type": "application/wasm" };
  return new Response(new XzReadableStream(packed).pipeThrough(givingWay()), { headers });
}

/** From a cache it all comes at once, and would hold up the rest of the page's start. */
function givingWay(): TransformStream<Uint8Array, Uint8Array> {
  let since = performance.now();
  return new TransformStream({
    async transform(chunk, stream) {
      stream.enqueue(chunk);
      // A hidden tab's timers are slowed, and nobody is waiting at it.
      if (document.hidden || performance.now() - since < LONGEST_STRETCH_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      since = performance.now();
    },
  });
}
