// The ROMs that this browser has been given.

import type { EngineClient } from "../engine/client";
import type { Bytes, Computer, FileEntries } from "../engine/protocol";
import type { Store } from "../project/store";

export class Roms {
  /** By their names in the catalogue. */
  readonly images = new Map<string, Bytes>();
  /** What the site has under the names of ROMs. An engine takes only those that it knows. */
  private unchecked: Bytes[] = [];
  private seeking: Promise<void> | undefined;

  constructor(private readonly store: Store) {}

  forEngine(): Bytes[] {
    return [...this.images.values(), ...this.unchecked];
  }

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

  /** Takes those that the site's publisher has added. It asks the site only once. */
  seekPublished(computers: Computer[], tools: EngineClient): Promise<void> {
    return (this.seeking ??= this.fetchMissing(computers).then(async (found) => {
      if (found.length === 0) return;
      this.unchecked = found.map(([, contents]) => contents);
      const known = (await tools.ask("arrange", {}, new Map(found))).value?.roms ?? [];
      // If the store refuses them, the site will still have them next time.
      this.add(known).catch(() => undefined);
      this.unchecked = [];
    }));
  }

  private async fetchMissing(computers: Computer[]): Promise<FileEntries> {
    const names = new Set(computers.flatMap((it) => this.missingFor(it)).map(({ name }) => name));
    const get = async (name: string): Promise<FileEntries> => {
      const response = await fetch(`roms/${name}`);
      return response.ok ? [[name, new Uint8Array(await response.arrayBuffer())]] : [];
    };
    return (await Promise.all([...names].map((name) => get(name).catch(() => [])))).flat();
  }
}
