import type { Files } from "../engine/protocol";
import { freePath, isPlainPath, reasonFor } from "../project/project";
import { tell } from "../ui/dialog";
import { h } from "../ui/dom";

const MOST_MIB = 256;

/** Reads files, or else says why not. */
export async function read(chosen: File[]): Promise<Files | undefined> {
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  try {
    if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_MIB * 2 ** 20) {
      throw new Error(`It is larger than the limit of ${MOST_MIB} MiB.`);
    }
    for (const file of chosen) {
      const name = isPlainPath(file.name)
        ? file.name
        : file.name.slice(-100).replace(/^\.|[^\w.]/g, "_");
      files.set(freePath(files, name), new Uint8Array(await file.arrayBuffer()));
    }
    return files;
  } catch (error) {
    tell("That cannot be read", h("p", {}, reasonFor(error)));
    return undefined;
  }
}
