// What the extension declares must agree with what `zxforge` has.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { contributes, version } from "../../package.json";
import { LANGUAGES } from "../../src/kinds";

const read = (path: string) => readFileSync(`${__dirname}/../../../${path}`, "utf8");

test("the version is the program's", () => {
  assert.equal(version, /^version = "(.*)"/m.exec(read("../Cargo.toml"))?.[1]);
});

test("launch.json is offered every argument of the adapter's", () => {
  const fields = /struct Arguments \{[^}]*/.exec(read("dap/src/launch.rs"))?.[0] ?? "";
  const camelCase = (name: string) => name.replace(/_./g, (it) => it.slice(1).toUpperCase());
  const taken = (fields.match(/\w+(?=: )/g) ?? []).map(camelCase);
  const offered = contributes.debuggers.flatMap((it) =>
    Object.keys(it.configurationAttributes.launch.properties),
  );
  // The editor adds `noDebug` itself.
  assert.deepEqual([...offered, "noDebug"].sort(), taken.sort());
});

test("a new project's settings name our languages", () => {
  const settings = JSON.parse(read("project/templates/vscode/settings.json")) as {
    "files.associations": Record<string, string>;
  };
  assert.deepEqual(
    contributes.languages.map((it) => it.id),
    LANGUAGES,
  );
  for (const language of Object.values(settings["files.associations"])) {
    assert.ok(LANGUAGES.includes(language), language);
  }
});
