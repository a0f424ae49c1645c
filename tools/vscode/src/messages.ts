// What passes between the screen's panel and `zxforge dap`. The extension only relays it.

export interface Screen {
  /** In base64. */
  png: string;
  machine: string;
  running: boolean;
}

/** `started` is for a panel that outlives its session, and is given to the next. */
export type ToPanel = { kind: "screen"; screen: Screen } | { kind: "started" } | { kind: "ended" };

export type FromPanel =
  | { request: "nextScreen"; afresh: boolean }
  | { request: "keys"; keys: { code: string; down: boolean; text?: string }[] }
  | { request: "releaseKeys" }
  | { request: "fastForward"; on: boolean };
