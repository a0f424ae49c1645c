// Fills in the player's page, to make one file that plays a project.

import { type Bytes, PACKED_ENGINE } from "../engine/protocol";
import { toBase64 } from "../project/packing";
import { type Portable, toPortable } from "../project/portable";
import type { Project } from "../project/project";

/** Bytes are in base64, and the engine's are packed, as on the site. */
export interface Cargo {
  project: Portable;
  engine: string;
  roms: string[];
  /** The notices that must go with the engine. */
  licences: string;
}

export async function exportedPage(project: Project, roms: Bytes[]): Promise<string> {
  const get = async (name: string): Promise<Response> => {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name} is missing from this site`);
    return response;
  };
  const [template, engine, licences] = await Promise.all([
    get("player.txt"),
    get(PACKED_ENGINE),
    get("licences.txt"),
  ]);
  const cargo: Cargo = {
    project: toPortable(project),
    engine: toBase64(new Uint8Array(await engine.arrayBuffer())),
    roms: roms.map(toBase64),
    licences: await licences.text(),
  };
  // With no `<` in it, nothing in a name or a source can end its element.
  const json = JSON.stringify(cargo).replaceAll("<", "\\u003c");
  return (await template.text()).replace("{{cargo}}", () => json);
}
