// The page's size and speed, against its targets. It ends with status 1 if one is missed.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { FromWorker, ToWorker } from "../page/engine/protocol";
import { DIST, ENGINE } from "../scripts/paths";
import { type Colour, COLOURS, ROMS, Site, type Tab } from "./harness";
import { CALLER, painter, withCode } from "./programs";

const RUNS = 5;

function report(
  what: string,
  all: number[],
  unit: string,
  target: { most: number } | { least: number },
): void {
  const sorted = all.toSorted((one, other) => one - other);
  const median = sorted[sorted.length >> 1] ?? NaN;
  const isMet = "most" in target ? median <= target.most : median >= target.least;
  const bound = "most" in target ? `at most ${target.most}` : `at least ${target.least}`;
  const range =
    all.length > 1 ? ` (${sorted[0]?.toFixed(0) ?? ""} to ${sorted.at(-1)?.toFixed(0) ?? ""})` : "";
  console.log(
    `${what}: ${median.toFixed(0)} ${unit}${range}; the target is ${bound}${isMet ? "" : ": MISSED"}`,
  );
  if (!isMet) process.exitCode = 1;
}

async function repeat(measure: (run: number) => Promise<number>): Promise<number[]> {
  const all = [];
  for (let run = 0; run < RUNS; run++) all.push(await measure(run));
  return all;
}

function gzippedSize(): number {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  return files.reduce(
    (sum, it) => sum + gzipSync(readFileSync(join(it.parentPath, it.name))).length,
    0,
  );
}

/** From the start of a first visit to the first picture. */
async function opening(site: Site): Promise<number> {
  const before = `const { prototype } = CanvasRenderingContext2D, put = prototype.putImageData;
    globalThis.shown = new Promise((done) => {
      prototype.putImageData = function (...all) { done(performance.now()); put.apply(this, all); };
    });`;
  let time = NaN;
  await site.visit({ before, serviceWorkers: "allow" }, async (tab) => {
    time = await tab.page.evaluate<number>("shown");
  });
  return time;
}

/** From the editor's input event until the border has the colour that the edit asks for. */
async function edit(tab: Tab, text: string, colour: Colour): Promise<number> {
  await tab.page.waitForTimeout(1000);
  await tab.editor.press("Control+a");
  const timing = await tab.page.evaluateHandle((wanted) => {
    const screen = document.querySelector("canvas")?.getContext("2d");
    const measure = async ({ timeStamp }: Event): Promise<number> => {
      while (screen?.getImageData(4, 4, 1, 1).data.slice(0, 3).join() !== wanted)
        await new Promise(requestAnimationFrame);
      return performance.now() - timeStamp;
    };
    const input = new Promise<Event>((done) => {
      addEventListener("beforeinput", done, { once: true });
    });
    return { time: input.then(measure) };
  }, COLOURS[colour]);
  await tab.page.keyboard.insertText(text);
  return timing.evaluate(({ time }) => time);
}

/** In a worker of the page's, with a message and sound for every frame, and each new picture. */
function speed(tab: Tab, example: string): Promise<number[]> {
  const roms = [...ROMS.values()].map((path) => [...readFileSync(path)]);
  return tab.page.evaluate(
    async ({ example, engine, roms, runs }) => {
      const FRAMES = 500;
      const worker = new Worker("worker.js");
      const send = (message: Partial<ToWorker>): Promise<void> =>
        new Promise((done, fail) => {
          worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
            if ("answer" in data && data.answer.value) done();
            else fail(new Error(JSON.stringify(data)));
          };
          worker.postMessage({ files: [], roms: [], ...message });
        });
      const { main, files } = (await (await fetch(`examples/${example}.json`)).json()) as {
        main: string;
        files: { path: string; text?: string; base64?: string }[];
      };
      await send({
        code: await WebAssembly.compile(Uint8Array.from(atob(engine), (it) => it.charCodeAt(0))),
        files: files.map(({ path, text, base64 }) => [
          path,
          base64
            ? Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))
            : new TextEncoder().encode(text),
        ]),
        roms: roms.map((rom) => new Uint8Array(rom)),
        request: { job: "launch", main, mayPatch: false },
      });
      const all = [];
      for (let run = 0; run < runs; run++) {
        const start = performance.now();
        for (let frame = 0; frame < FRAMES; frame++) {
          await send({ request: { job: "run", seconds: 0.02, keys: [], rate: 48000 } });
        }
        all.push((FRAMES * 20) / (performance.now() - start));
      }
      worker.terminate();
      return all;
    },
    { example, engine: readFileSync(ENGINE, "base64"), roms, runs: RUNS },
  );
}

const site = await Site.start();
try {
  report("the whole site, gzipped", [gzippedSize() / 1000], "kB", { most: 1500 });
  report("opening to a running example", await repeat(() => opening(site)), "ms", { most: 2000 });
  await site.visit({ files: withCode(painter(1)) }, async (tab) => {
    const colour = (run: number): [number, Colour] => (run % 2 ? [4, "green"] : [2, "red"]);
    await tab.border("blue");
    await tab.showFile("code.asm");
    const patches = await repeat((run) => edit(tab, painter(colour(run)[0]), colour(run)[1]));
    report("an edit to Z80, patched in", patches, "ms", { most: 200 });
    await tab.showFile("main.bas");
    const basic = (run: number): string =>
      CALLER.replace("RANDOMIZE USR @paint", `BORDER ${colour(run)[0]}`);
    const reloads = await repeat((run) => edit(tab, basic(run + RUNS), colour(run + RUNS)[1]));
    report("an edit to BASIC, reloaded", reloads, "ms", { most: 200 });
    await tab.click("Pause");
    for (const example of ["welcome", "hyperchess", "isolation"]) {
      report(`the speed of ${example}`, await speed(tab, example), "times the machine's", {
        least: 20,
      });
    }
  });
} finally {
  await site.stop();
}
