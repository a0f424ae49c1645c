// A project as JSON: the form that links, examples and exported pages hold.

import type { Bytes } from "../engine/protocol";
import { fromBase64, toBase64 } from "./packing";
import { encode, hasClash, isPlainPath, type Project, Refusal } from "./project";

export const MOST_FILES = 1000;
const LONGEST_NAME = 100;

export interface Portable {
  name: string;
  main: string;
  machine?: string;
  files: ({ path: string; text: string } | { path: string; base64: string })[];
}

export function toPortable({ name, main, machine, files }: Project): Portable {
  const exact = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
  const entry = ([path, contents]: [string, Bytes]): Portable["files"][number] => {
    try {
      if (!contents.includes(0)) return { path, text: exact.decode(contents) };
    } catch {
      // It is not UTF-8.
    }
    return { path, base64: toBase64(contents) };
  };
  return { name, main, machine, files: [...files].map(entry) };
}

/** Trusts nothing: it may be from anyone. */
export function fromPortable(value: unknown): Project {
  const { name, main, machine, files: entries } = fields(value);
  if (typeof name !== "string" || typeof main !== "string" || !Array.isArray(entries)) {
    throw new Refusal("it holds no project");
  }
  if (entries.length > MOST_FILES) throw new Refusal(`it has more than ${MOST_FILES} files`);
  const files = new Map<string, Bytes>();
  for (const { path, text, base64 } of entries.map(fields)) {
    if (typeof path !== "string" || !isPlainPath(path) || files.has(path)) {
      throw new Refusal("one of its files has a name that cannot be used");
    }
    if (typeof text === "string") files.set(path, encode(text));
    else if (typeof base64 === "string") files.set(path, fromBase64(base64));
    else throw new Refusal("one of its files has no contents");
  }
  if (hasClash([...files.keys()])) throw new Refusal("a file and a folder have the same name");
  if (!files.has(main)) throw new Refusal("its main file is missing");
  return {
    name: name.trim().slice(0, LONGEST_NAME) || "Untitled",
    main,
    machine: typeof machine === "string" ? machine : undefined,
    files,
  };
}

function fields(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? { ...value } : {};
}
