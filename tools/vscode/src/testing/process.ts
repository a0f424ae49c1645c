// Runs `zxforge test` once, and collects its reports.

import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Outcome, readJunit, readLcov } from "./reports";

export type Mode = "run" | "coverage" | "update";

export interface Job {
  executable: string;
  script: string;
  cwd: string;
  mode: Mode;
  filter?: string;
  signal?: AbortSignal;
}

export interface Results {
  printed: string;
  outcomes: Outcome[];
  coverage: Map<string, Map<number, number>>;
}

export async function runScript(job: Job): Promise<Results> {
  const { executable, script, cwd, mode, filter, signal } = job;
  const folder = await mkdtemp(join(tmpdir(), "zxforge-"));
  const [junit, lcov] = [join(folder, "results.xml"), join(folder, "lcov.info")];
  const args = ["test", script, "--junit", junit];
  if (filter !== undefined) args.push(`--filter=${filter}`);
  if (mode === "coverage") args.push("--coverage", lcov);
  if (mode === "update") args.push("--update");
  try {
    const printed = await new Promise<string>((resolve) => {
      execFile(executable, args, { cwd, signal, maxBuffer: Infinity }, (error, stdout, stderr) =>
        resolve(stderr + stdout || (error?.message ?? "")),
      );
    });
    // There is no report if no test ran, and then what was printed says why.
    const outcomes = await readFile(junit, "utf8").then(readJunit, () => []);
    return { printed, outcomes, coverage: readLcov(await readFile(lcov, "utf8").catch(() => "")) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
