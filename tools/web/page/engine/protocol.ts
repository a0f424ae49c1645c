// The jobs that the engine does, and its answers. `src/request.rs` has the other half.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = ReadonlyMap<string, Bytes>;
export type FileEntries = [path: string, contents: Bytes][];
export type Severity = "error" | "warning" | "note";
export type Language = "basic" | "assembly" | "recipe" | "plain";

/** Lines count from 1, and columns from 0. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  from: Position;
  to: Position;
}

export interface Place extends Range {
  path: string;
  /** The text of its first line. */
  source?: string;
}

export interface Line {
  path: string;
  line: number;
}

export interface Message {
  severity: Severity;
  text: string;
  hint?: string | null;
  place?: Place | null;
  related?: { text: string; place: Place }[];
}

export interface Computer {
  id: string;
  title: string;
  roms: { name: string; owner: string }[];
}

export interface Block {
  kind: string;
  seconds: number;
  bytes: number | null;
  checksum_ok: boolean | null;
  description: string;
  carries?: Block[];
}

export interface TextView {
  language: Language;
  text: string;
}

export interface MediaView {
  kind: string;
  /** What `zxforge info` prints, and what it gives as JSON. */
  table: string | null;
  summary: { blocks?: Block[] } | null;
  png: Bytes | null;
  canRun: boolean;
  canList: boolean;
  canUnpack: boolean;
}

export interface Image {
  name: string;
  kind: string;
  size: number | null;
  playingTime: string | null;
}

export type Legends = Record<"command" | "shifted" | "extended" | "extendedShifted", string | null>;

export interface Breakpoint extends Line {
  refusal?: string;
}

export interface Launched {
  computer: Computer;
  hasRom: boolean;
  legends?: Record<string, Legends>;
  breakpoints?: Breakpoint[];
}

export type KeyInput = { down: string } | { typed: string } | { up: string };
export type Motion = "continue" | "into" | "over" | "out";

export interface Trouble {
  severity: Severity;
  text: string;
  details: string;
}

export interface Stop extends Trouble {
  frames: { name: string; text: string; line: Line | null }[];
  registers: [name: string, value: string][];
  flags: [name: string, isSet: boolean][];
  variables: [name: string, value: string][];
}

export interface Picture {
  width: number;
  rgba: Bytes;
}

export interface Turn {
  /** There is none if it has not changed. */
  picture: Picture | null;
  /** 32-bit floats. */
  sound?: Bytes;
  update?: { text: string; isRestart: boolean } | null;
  trouble?: Trouble | null;
  stop?: Stop;
}

export interface ImportOptions {
  listing: number | null;
  hashSpaces: boolean;
  printUdgs: boolean;
}

export interface Completion {
  label: string;
  detail: string | null;
}

interface Arranged {
  main: string | null;
  files: FileEntries;
}

type Nothing = Record<string, never>;
interface OfMain {
  main: string;
  machine?: string;
}
interface OfFile {
  path: string;
  machine?: string;
}

/** Each job's question and answer. */
export interface Jobs {
  computers: [Nothing, Computer[]];
  computerFor: [OfMain, Computer];
  keywords: [Nothing, string[]];
  starter: [{ machine: string }, Arranged];
  missing: [OfMain, { opens: boolean; paths: string[] }];
  arrange: [Nothing, Arranged & { page: string | null; roms: FileEntries }];
  tooMuchForZip: [Nothing, string | null];
  import: [OfFile & ImportOptions, string];
  unpack: [OfFile, Arranged];
  view: [OfFile, TextView | MediaView];
  list: [OfFile, string[]];
  survey: [OfMain, { mains: string[]; statesMachine: boolean; isCompiled: boolean | null }];
  switchCompile: [OfMain & { on: boolean }, string];
  offers: [OfMain, { computer: Computer; images: Image[] }];
  make: [OfMain & { name: string }, Bytes];
  launch: [OfMain & { mayPatch: boolean; breakpoints: Line[] | null }, Launched];
  run: [{ seconds: number; keys: KeyInput[]; rate: number | null }, Turn];
  go: [{ motion: Motion; backward: boolean }, true];
  pause: [Nothing, true];
  breakpoints: [{ lines: Line[] }, Breakpoint[]];
  diagnose: [OfFile, Message[]];
  hover: [OfFile & Position, Range & { markdown: string }];
  complete: [OfFile & Position, { from: Position; options: Completion[] }];
}

export type Job = keyof Jobs;
export type Question<J extends Job> = Jobs[J][0];

export interface Answer<J extends Job> {
  /** Null if the job failed. */
  value: Jobs[J][1] | null;
  messages: Message[];
}

/** It is in xz, but some hosts will not serve a file with that extension. */
export const PACKED_ENGINE = "engine.bin";

/** A module, or its bytes where a module cannot be handed to a worker. */
export type Code = WebAssembly.Module | ArrayBuffer;

export interface ToWorker {
  code?: Code;
  /** Those that have changed since the last job. One without contents has gone. */
  files: [path: string, contents: Bytes | undefined][];
  roms: Bytes[];
  request: object;
}

export type FromWorker = { answer: Answer<Job> } | { fault: string };
