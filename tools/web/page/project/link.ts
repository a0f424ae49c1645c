// A project in a link's fragment, which a browser sends to no server.

import { fromBase64, gunzip, gzip, toBase64 } from "./packing";
import { fromPortable, MOST_FILES, toPortable } from "./portable";
import { encode, type Project, Refusal } from "./project";

const VERSION = 1;
const MOST_MIB = 16;
/** Browsers refuse much longer addresses. */
const LONGEST = 1_000_000;

export function isProjectFragment(fragment: string): boolean {
  return /^#v\d+\./.test(fragment);
}

/** Whether an address means, to whoever opens it, their own computer. */
export function isLoopback(link: string): boolean {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(new URL(link).hostname);
}

export async function toFragment(project: Project): Promise<string> {
  const tooLarge = new Refusal("This project is too large for a link. Download it as a zip.");
  const size = [...project.files.values()].reduce((sum, contents) => sum + contents.length, 0);
  if (size > MOST_MIB << 20 || project.files.size > MOST_FILES) throw tooLarge;
  const json = encode(JSON.stringify(toPortable(project)));
  const packed = toBase64(await gzip(json));
  if (json.length > MOST_MIB << 20 || packed.length > LONGEST) throw tooLarge;
  return `#v${VERSION}.${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<Project> {
  const dot = fragment.indexOf(".");
  const version = Number(fragment.slice("#v".length, dot));
  if (version !== VERSION) {
    throw new Refusal(`it is of version ${version}, and this page reads only version ${VERSION}`);
  }
  try {
    const packed = fromBase64(
      fragment
        .slice(dot + 1)
        .replaceAll("-", "+")
        .replaceAll("_", "/"),
    );
    const json = await gunzip(packed, MOST_MIB << 20);
    if (!json) throw new Refusal(`it unpacks to more than the limit of ${MOST_MIB} MiB`);
    return fromPortable(JSON.parse(new TextDecoder().decode(json)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("it is damaged, perhaps cut short on its way here");
  }
}
