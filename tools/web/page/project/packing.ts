// Bytes as text, and gzip.

import type { Bytes } from "../engine/protocol";

export function toBase64(bytes: Bytes): string {
  const CHUNK = 0x8000;
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK) {
    binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  }
  return btoa(binary);
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function gzip(bytes: Bytes): Promise<Bytes> {
  const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** Gives up, with undefined, once there are more than `limit` bytes. Throws if it is damaged. */
export async function gunzip(bytes: Bytes, limit: number): Promise<Bytes | undefined> {
  // A little at a time, since each piece is unpacked whole.
  const PIECE = 0x4000;
  let at = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      if (at < bytes.length) stream.enqueue(bytes.subarray(at, (at += PIECE)));
      else stream.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > limit) return void reader.cancel();
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
