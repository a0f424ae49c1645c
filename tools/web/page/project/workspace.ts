// The project that is open, and its saving.

import { type Project, reasonFor } from "./project";
import { projectIn, type Store, type Stored } from "./store";

export type Saving =
  { state: "untouched" | "saving" | "saved" } | { state: "failed"; reason: string };

export interface WorkspaceListener {
  /** Another project is open. */
  opened(): void;
  /** The same one has changed, here or in another tab. */
  changed(): void;
  savingChanged(saving: Saving): void;
  /** Another tab saved it first, so this tab's work has become a project of its own. */
  forked(): void;
}

interface Entry {
  id: string;
  revision: number;
  project: Project;
  /** What the store has, or else the example or the link, which need no saving. */
  safe: Project | undefined;
}

const TAB_KEY = "zxforge-project";

export class Workspace {
  private entry = newEntry({ name: "", main: "", files: new Map() }, true);
  /** Those with changes that the store lacks. They stay open to the user until it takes them. */
  private readonly unsaved = new Set<Entry>();
  private isSaving = false;
  private readonly otherTabs = new BroadcastChannel("zxforge");

  constructor(
    private readonly store: Store,
    private readonly listener: WorkspaceListener,
  ) {
    this.otherTabs.onmessage = ({ data }) => {
      if (data === this.entry.id) void this.catchUp();
    };
    addEventListener("beforeunload", (event) => {
      if (this.unsaved.size > 0) event.preventDefault();
    });
  }

  get project(): Project {
    return this.entry.project;
  }

  get id(): string {
    return this.entry.id;
  }

  /** What is only in this tab's memory. */
  get atRisk(): { id: string; project: Project }[] {
    return [...this.unsaved];
  }

  /** What this tab had open before a reload: a stored project's id, or an example's. */
  static remembered(): string | null {
    try {
      return sessionStorage.getItem(TAB_KEY);
    } catch {
      return null;
    }
  }

  /** An example or a link. It is saved once it is changed. */
  visit(project: Project, origin = ""): void {
    this.enter(newEntry(project, true), origin);
  }

  /** Something that the user brought. */
  create(project: Project): void {
    this.enter(newEntry(project, false));
    this.keep();
  }

  openStored(stored: Stored): void {
    const project = projectIn(stored);
    this.enter({ id: stored.id, revision: stored.revision, project, safe: project });
  }

  openAtRisk(id: string): void {
    const entry = [...this.unsaved].find((it) => it.id === id);
    if (!entry) return;
    this.enter(entry);
    this.keep();
  }

  change(project: Project): void {
    this.entry.project = project;
    this.keep();
    this.listener.changed();
  }

  /** If it is the open one, that stays open as an example would. */
  async remove(id: string): Promise<void> {
    for (const entry of this.unsaved) if (entry.id === id) this.unsaved.delete(entry);
    if (id === this.id) this.visit(this.project);
    await this.store.remove(id);
    void this.saveAll();
  }

  private enter(entry: Entry, origin = entry.id): void {
    this.entry = entry;
    remember(origin);
    if (this.unsaved.size === 0) this.tellAllIsSafe();
    this.listener.opened();
  }

  private tellAllIsSafe(): void {
    this.listener.savingChanged({ state: this.entry.revision > 0 ? "saved" : "untouched" });
  }

  private keep(): void {
    this.unsaved.add(this.entry);
    this.listener.savingChanged({ state: "saving" });
    void this.saveAll();
  }

  private async saveAll(): Promise<void> {
    if (this.isSaving) return;
    this.isSaving = true;
    let failure: unknown;
    for (const entry of this.unsaved) {
      try {
        while (entry.safe !== entry.project) await this.save(entry);
        this.unsaved.delete(entry);
      } catch (error) {
        // One that is too large must not keep the others from being saved.
        failure = error;
      }
    }
    this.isSaving = false;
    if (this.unsaved.size === 0) {
      this.tellAllIsSafe();
      return;
    }
    const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
    const reason = isFull ? "its store is full" : `it refused (${reasonFor(failure)})`;
    this.listener.savingChanged({ state: "failed", reason });
  }

  private async save(entry: Entry): Promise<void> {
    const { project } = entry;
    if (await this.store.save(entry.id, entry.revision, project)) {
      entry.revision++;
      entry.safe = project;
      if (entry === this.entry) remember(entry.id);
      this.otherTabs.postMessage(entry.id);
      return;
    }
    Object.assign(entry, newEntry({ ...entry.project, name: `${project.name} (copy)` }, false));
    this.listener.forked();
  }

  private async catchUp(): Promise<void> {
    const { entry } = this;
    const stored = await this.store.project(entry.id).catch(() => undefined);
    if (!stored || stored.revision <= entry.revision || this.unsaved.has(entry)) return;
    entry.safe = entry.project = sharing(projectIn(stored), entry.project);
    entry.revision = stored.revision;
    this.listener.changed();
  }
}

function newEntry(project: Project, isSafe: boolean): Entry {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { id, revision: 0, project, safe: isSafe ? project : undefined };
}

/** Files are compared by identity, so those that are as they were must stay the same objects. */
function sharing(project: Project, old: Project): Project {
  const files = new Map(project.files);
  for (const [path, was] of old.files) {
    const is = files.get(path);
    if (is?.length === was.length && is.every((byte, at) => byte === was[at])) files.set(path, was);
  }
  return { ...project, files };
}

function remember(origin: string): void {
  try {
    sessionStorage.setItem(TAB_KEY, origin);
  } catch {
    // A reload then opens whatever was saved last.
  }
}
