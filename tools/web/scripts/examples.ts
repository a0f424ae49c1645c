// Takes the examples from the checkout, by asking the engine which files each needs.

import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { Engine } from "../generated/engine";
import { call } from "../page/engine/call";
import type { Bytes, Job, Jobs, Question } from "../page/engine/protocol";
import type { Example } from "../page/project/examples";
import type { Project } from "../page/project/project";
import { CHECKOUT, WEB } from "./paths";

/** The page opens on the first. */
const PROGRAMS = [
  {
    id: "welcome",
    name: "Welcome",
    about: "A little BASIC and Z80 to play with, on a 48K Spectrum",
    folder: join(WEB, "examples", "welcome"),
    main: "welcome.toml",
  },
  {
    id: "hyperchess",
    name: "Hyperchess",
    about: "Chris Stone's game of 1984, for the TS2068, with all our sources",
    folder: CHECKOUT,
    main: "tapes/hyperchess.toml",
  },
  {
    id: "isolation",
    name: "Isolation",
    about: "A board game from SYNC magazine, for a 1K ZX81",
    folder: CHECKOUT,
    main: "tapes/isolation.toml",
  },
];

export function ask<J extends Job>(engine: Engine, job: J, question: Question<J>): Jobs[J][1] {
  const { value, messages } = call<J>(engine, { job, ...question });
  if (value === null) throw new Error(messages.map(({ text }) => text).join("\n"));
  return value;
}

/** Starts with the recipe, and adds whatever a build looks for, until it builds. */
function gather(folder: string, main: string): Map<string, Bytes> {
  const [engine, files] = [new Engine(), new Map<string, Bytes>()];
  const isFile = (path: string): boolean =>
    statSync(join(folder, path), { throwIfNoEntry: false })?.isFile() ?? false;
  for (;;) {
    const { opens, paths } = ask(engine, "missing", { main });
    const found = paths.filter(isFile);
    if (found.length === 0 && opens) return files;
    if (found.length === 0) throw new Error(`${join(folder, main)} does not build`);
    for (const path of found) {
      const contents = new Uint8Array(readFileSync(join(folder, path)));
      files.set(path, contents);
      engine.setFile(path, contents);
    }
  }
}

export function examples(): [Example, Project][] {
  const engine = new Engine();
  const programs = PROGRAMS.map(({ id, name, about, folder, main }): [Example, Project] => [
    { id, name, about, isStarter: false },
    { name, main, files: gather(folder, main) },
  ]);
  const starters = ask(engine, "computers", {}).map(({ id, title }): [Example, Project] => {
    const { main, files } = ask(engine, "starter", { machine: id });
    return [
      { id, name: title, about: "BASIC that calls Z80", isStarter: true },
      { name: `Hello, ${title}`, main: main ?? "", files: new Map(files) },
    ];
  });
  return [...programs, ...starters];
}
