// What is kept in the browser, in IndexedDB.

import type { Bytes, FileEntries } from "../engine/protocol";
import { type Project, reasonFor, Refusal } from "./project";

/** Of a project's record. */
const VERSION = 1;
/** Of the set of stores. A page cannot open a database of a later one at all. */
const DATABASE_VERSION = 1;

export interface Stored {
  version: number;
  id: string;
  /** Counts its saves, so that a tab can tell if another has saved it since. */
  revision: number;
  /** When it was last saved, in milliseconds since 1970. */
  saved: number;
  name: string;
  main: string;
  machine?: string;
  files: FileEntries;
}

export function projectIn({ version, name, main, machine, files }: Stored): Project {
  if (version !== VERSION) {
    throw new Refusal(`“${name}” was saved by a newer zxforge, so it has been left as it is.`);
  }
  return { name, main, machine, files: new Map(files) };
}

export function unreadableWarning(error: unknown): string {
  return `This browser's store cannot be read (${reasonFor(error)}), so any projects in it are not shown.`;
}

/** Any of its methods may reject, as a browser may refuse a store or find it full. */
export class Store {
  private database: Promise<IDBDatabase> | undefined;
  private hasAskedToPersist = false;

  async projects(): Promise<Stored[]> {
    const all = await this.use("projects", "readonly", (table) => table.getAll());
    return (all as Stored[]).sort((one, other) => other.saved - one.saved);
  }

  async project(id: string): Promise<Stored | undefined> {
    return (await this.use("projects", "readonly", (table) => table.get(id))) as Stored | undefined;
  }

  /** Saves it as the revision after `base`. The result is false if another tab was there first. */
  async save(id: string, base: number, { name, main, machine, files }: Project): Promise<boolean> {
    const isNext = (old: unknown): boolean => !old || (old as Stored).revision === base;
    const record: Stored = {
      version: VERSION,
      id,
      revision: base + 1,
      saved: Date.now(),
      name,
      main,
      machine,
      files: [...files],
    };
    const old: unknown = await this.use("projects", "readwrite", (table) => {
      const reading = table.get(id);
      reading.onsuccess = () => isNext(reading.result) && table.put(record);
      return reading;
    });
    // A refusal leaves the store as it was: one that the browser may clear.
    this.askToPersist().catch(() => undefined);
    return isNext(old);
  }

  async remove(id: string): Promise<void> {
    await this.use("projects", "readwrite", (table) => table.delete(id));
  }

  async roms(): Promise<FileEntries> {
    const all = await this.use("roms", "readonly", (table) => table.getAll());
    return (all as { name: string; image: Bytes }[]).map(({ name, image }) => [name, image]);
  }

  async saveRom(name: string, image: Bytes): Promise<void> {
    await this.use("roms", "readwrite", (table) => table.put({ name, image }));
  }

  /** Only once there is work to keep, as a browser may put the question to the user. */
  private async askToPersist(): Promise<void> {
    if (this.hasAskedToPersist) return;
    this.hasAskedToPersist = true;
    await navigator.storage.persist();
  }

  /** Gives the request's result once all of the transaction is done. */
  private async use<T>(
    name: string,
    mode: IDBTransactionMode,
    action: (table: IDBObjectStore) => IDBRequest<T>,
  ): Promise<T> {
    let transaction: IDBTransaction;
    try {
      transaction = (await (this.database ??= open())).transaction(name, mode);
    } catch (error) {
      this.database = undefined;
      throw error;
    }
    const request = action(transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => {
        resolve(request.result);
      };
      transaction.onabort = () => {
        reject(transaction.error ?? new Error("the browser gave no reason"));
      };
    });
  }
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("zxforge", DATABASE_VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("projects", { keyPath: "id" });
      request.result.createObjectStore("roms", { keyPath: "name" });
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => {
        request.result.close();
      };
      resolve(request.result);
    };
    request.onerror = () => {
      reject(request.error ?? new Error("the browser gave no reason"));
    };
  });
}
