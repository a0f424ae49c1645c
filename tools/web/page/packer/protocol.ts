import type { Bytes } from "../engine/protocol";
import type { Project } from "../project/project";

/** Each is sent with a port, for its outcome. */
export type Order =
  { kind: "zip"; project: Project } | { kind: "html"; project: Project; roms: Bytes[] };

export type Outcome = { file: Blob } | { fault: string };
