// The ROMs that this browser has been given.

import type { Bytes, Computer, FileEntries } from "../engine/protocol";
import type { Store } from "../project/store";

export class Roms {
  /** By their names in the catalogue. */
  readonly images = new Map<string, Bytes>();

  constructor(private readonly store: Store) {}

  async load(): Promise<void> {
    const kept = await this.store.roms().catch(() => []);
    for (const [name, image] of kept) if (!this.images.has(name)) this.images.set(name, image);
  }

  /** They can be used at once, even if the store then rejects them. */
  async add(roms: FileEntries): Promise<void> {
    for (const [name, image] of roms) this.images.set(name, image);
    await Promise.all(roms.map(([name, image]) => this.store.saveRom(name, image)));
  }

  missingFor(computer: Computer): Computer["roms"] {
    return computer.roms.filter(({ name }) => !this.images.has(name));
  }

  /** Whatever the site has under the names of the missing ones. It is yet to be recognised. */
  async fetchPublished(computers: Computer[]): Promise<FileEntries> {
    const names = new Set(computers.flatMap((it) => this.missingFor(it)).map(({ name }) => name));
    const get = async (name: string): Promise<FileEntries> => {
      const response = await fetch(`roms/${name}`);
      return response.ok ? [[name, new Uint8Array(await response.arrayBuffer())]] : [];
    };
    return (await Promise.all([...names].map((name) => get(name).catch(() => [])))).flat();
  }
}
