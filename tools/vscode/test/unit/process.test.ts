// The reports are those of the real `zxforge test`.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { type Job, runScript } from "../../src/testing/process";
import { ZXFORGE } from "../paths";

function runner(t: TestContext, script: string) {
  const cwd = mkdtempSync(join(tmpdir(), "zxforge-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "a.bas"), "10 PRINT 42\n20 STOP\n30 CLS\n");
  writeFileSync(join(cwd, "a.zxtest"), `machine zx81, zx48\nload a.bas\n${script}`);
  return (job: Partial<Job> = {}) =>
    runScript({ executable: ZXFORGE, script: "a.zxtest", cwd, mode: "run", ...job });
}

test("each test has an outcome on each machine, and a failure has its line", async (t) => {
  const run = runner(t, 'test "-1 < 2 & 3"\nexpect text "42"\ntest "7"\nexpect text "43"\n');
  const { outcomes } = await run();
  assert.deepEqual(
    outcomes.map(({ name, verdict, place }) => `${name} ${verdict} ${place?.line ?? "-"}`),
    [
      "-1 < 2 & 3 [zx81] passed -",
      "7 [zx81] failed 5",
      "-1 < 2 & 3 [zx48] passed -",
      "7 [zx48] failed 5",
    ],
  );
  assert.match(outcomes[1]?.details ?? "", /0 │42 /);
  const filtered = await run({ filter: "-1 <", mode: "coverage" });
  assert.equal(filtered.outcomes.length, 2);
  assert.deepEqual([...(filtered.coverage.get("a.bas")?.values() ?? [])], [2, 2, 0]);
});

test("golden screens are written only when that is asked for", async (t) => {
  const run = runner(t, "expect screen {machine}.png\n");
  for (const [mode, verdict] of [
    ["run", "failed"],
    ["update", "passed"],
    ["run", "passed"],
  ] as const) {
    assert.equal((await run({ mode })).outcomes[0]?.verdict, verdict);
  }
});

test("what stops a script from running is told", async (t) => {
  const run = runner(t, "expcet running\n");
  const [outcome] = (await run()).outcomes;
  assert.deepEqual([outcome?.verdict, outcome?.place], ["errored", { path: "a.zxtest", line: 2 }]);
  const { outcomes, printed } = await run({ executable: "./absent" });
  assert.deepEqual(outcomes, []);
  assert.match(printed, /ENOENT/);
});
