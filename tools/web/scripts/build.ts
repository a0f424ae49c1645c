// Writes the site to `dist`, from the engine that `make web` has put in `generated`.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { Engine, initSync } from "../generated/engine";
import { PACKED_ENGINE } from "../page/engine/protocol";
import { toPortable } from "../page/project/portable";
import { ask, examples } from "./examples";
import { licences } from "./licences";
import { DIST, ENGINE, WEB } from "./paths";

const site = new Map<string, string | Buffer>();
const inputs: string[] = [];

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const define = Object.fromEntries(
    Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: WEB,
    entryPoints: [join("page", entry)],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome111", "firefox121", "safari16.4"],
    define,
    metafile: true,
    write: false,
  });
  inputs.push(...Object.keys(metafile.inputs));
  return outputFiles.map(({ text }) => text).join("");
}

function hash(...parts: (string | Buffer)[]): string {
  return parts.reduce((all, part) => all.update(part), createHash("sha256")).digest("base64");
}

/** The page that an export fills in. Its policy lets only its own script and style run. */
function playerTemplate(worker: string): string {
  const script = bundle("player/player.ts", { BUILT_WORKER: worker });
  const style = bundle("styles/player.css");
  const parts: Partial<Record<string, string>> = {
    script,
    style,
    scriptHash: `sha256-${hash(script)}`,
    styleHash: `sha256-${hash(style)}`,
  };
  const template = readFileSync(join(WEB, "page", "player", "player.html"), "utf8");
  return template.replace(/{{(\w+)}}/g, (whole, name: string) => parts[name] ?? whole);
}

initSync({ module: readFileSync(ENGINE) });
const all = examples();
for (const [{ id }, project] of all)
  site.set(`examples/${id}.json`, JSON.stringify(toPortable(project)));
const statics = join(WEB, "page", "static");
for (const name of readdirSync(statics)) site.set(name, readFileSync(join(statics, name)));

const worker = bundle("engine/worker.ts");
const constants = {
  BUILT_EXAMPLES: all.map(([example]) => example),
  BUILT_COMPUTERS: ask(new Engine(), "computers", {}),
  BUILT_KEYWORDS: ask(new Engine(), "keywords", {}),
};
site.set(PACKED_ENGINE, readFileSync(join(dirname(ENGINE), PACKED_ENGINE)));
site.set("worker.js", worker);
site.set("packer.js", bundle("packer/worker.ts"));
site.set("page.js", bundle("main.ts", constants));
site.set("page.css", bundle("styles/page.css"));
// Not `.html`, which some hosts add their own scripts to.
site.set("player.txt", playerTemplate(worker));
site.set("licences.txt", licences(inputs));
site.set(
  "offline.js",
  bundle("offline/offline.ts", {
    BUILT_FILES: [...site.keys()],
    BUILT_HASH: hash(...site.values()),
  }),
);

rmSync(DIST, { recursive: true, force: true });
for (const [name, contents] of site) {
  mkdirSync(dirname(join(DIST, name)), { recursive: true });
  writeFileSync(join(DIST, name), contents);
}
console.log(`wrote ${site.size} files to ${DIST}`);
