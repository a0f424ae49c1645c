import type { EngineClient } from "./engine/client";
import type { Roms } from "./machine/roms";
import type { Packer } from "./packer/client";
import type { Store } from "./project/store";
import type { Workspace } from "./project/workspace";

/** What the parts of the page share. */
export interface Services {
  store: Store;
  workspace: Workspace;
  roms: Roms;
  /** For jobs that the user waits for. The machine and the editor have workers of their own. */
  tools: EngineClient;
  packer: Packer;
  /** Tells the machine that there are more ROMs. */
  romsAdded: () => void;
}
