import type { Bytes, Files } from "../engine/protocol";

/** A value that is never changed: an edit makes another. */
export interface Project {
  readonly name: string;
  /** The file that is run and built: usually a recipe. */
  readonly main: string;
  /** The machine to run it on, where it is no recipe and the user has chosen one. */
  readonly machine?: string;
  readonly files: Files;
}

/** An error whose message is fit to show as it is. */
export class Refusal extends Error {}

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function encode(text: string): Bytes {
  return new TextEncoder().encode(text);
}

export function withFile(project: Project, path: string, contents: Bytes): Project {
  return { ...project, files: new Map(project.files).set(path, contents) };
}

/** A choice of machine was for the file that was run before. */
export function withMain(project: Project, main: string): Project {
  return main === project.main ? { ...project } : { ...project, main, machine: undefined };
}

export function withoutFile(project: Project, path: string): Project {
  const files = new Map(project.files);
  files.delete(path);
  return { ...project, files };
}

/**
 * Whether a path stays inside its project, in a zip file as well as here. A hidden one will not do:
 * it is left out when the zip is opened here, and at a terminal other tools may obey it.
 */
export function isPlainPath(path: string): boolean {
  const isPlain = (part: string): boolean => !/^$|^\.|^\w:|[\\\p{Cc}]/u.test(part);
  return path.length <= 255 && path.split("/").every(isPlain);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stem(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, "");
}

/** A path like `wanted` that no file has. */
export function freePath(files: Files, wanted: string): string {
  let path = wanted;
  for (let number = 2; files.has(path); number++) {
    path = wanted.replace(/(\.[^./]*)?$/, `-${number}$1`);
  }
  return path;
}

/** The file to show first: for a recipe, the BASIC that looks most like its program. */
export function firstFile({ main, files }: Project): string {
  const sources = [...files.keys()].filter((path) => /\.(bas|b8[01])$/i.test(path));
  const named = sources.find((path) => [stem(main), "main"].includes(stem(path)));
  return (main.endsWith(".toml") ? (named ?? sources[0]) : undefined) ?? main;
}
