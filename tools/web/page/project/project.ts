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

/** Those of `a/b/c` are `a` and `a/b`. */
function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** Whether a file has the name of another's folder, which no disk could hold. */
export function hasClash(paths: string[]): boolean {
  const all = new Set(paths);
  return paths.flatMap(foldersOf).some((folder) => all.has(folder));
}

/** Whether a file or a folder has the path, or a file has the name of one of its folders. */
export function isTaken(files: Files, path: string): boolean {
  const clashes = (other: string): boolean =>
    `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`);
  return [...files.keys()].some(clashes);
}

/** A path like `wanted` that is not taken. The number goes on the part that is in the way. */
export function freePath(files: Files, wanted: string): string {
  const start = foldersOf(wanted).find((folder) => files.has(folder)) ?? wanted;
  let path = wanted;
  for (let number = 2; isTaken(files, path); number++) {
    path = start.replace(/(\.[^./]*)?$/, `-${number}$1`) + wanted.slice(start.length);
  }
  return path;
}

/** The file to show first: for a recipe, the BASIC that looks most like its program. */
export function firstFile({ main, files }: Project): string {
  const sources = [...files.keys()].filter((path) => /\.(bas|b8[01])$/i.test(path));
  const named = sources.find((path) => [stem(main), "main"].includes(stem(path)));
  return (main.endsWith(".toml") ? (named ?? sources[0]) : undefined) ?? main;
}
