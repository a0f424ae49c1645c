import assert from "node:assert/strict";
import { test } from "node:test";
import { betterLanguage, tapeExtension } from "../../src/kinds";
import { placesToLook } from "../../src/places";
import { readLcov, testOf, testsIn } from "../../src/testing/reports";

test("a recipe, or a script's include, is known by its text", () => {
  for (const [path, language, text, wanted] of [
    ["game.toml", "plaintext", '# A game\r\nmachine = "zx81"', "zxforge-recipe"],
    ["game.toml", "toml", "[[file]]", "zxforge-recipe"],
    ["Cargo.toml", "toml", '[package]\nname = "machine"', undefined],
    ["start.inc", "z80", "load ../game.toml", "zxtest"],
    ["delay.inc", "z80", "wait    macro turns\nload    ld a,1", undefined],
  ] as const) {
    assert.equal(betterLanguage(path, language, text), wanted, path);
  }
});

test("a lone source is built as a tape that its machine can load", () => {
  assert.equal(tapeExtension("a.bas", "// A game\r\n#machine ts1000"), ".p");
  assert.equal(tapeExtension("a.B81", "10 CLS"), ".p");
  assert.equal(tapeExtension("a.asm", "  include <zx80>"), ".o");
  assert.equal(tapeExtension("a.bas", "10 CLS"), ".tap");
});

test("the setting is a name, or a path", () => {
  const places = (setting: string) => placesToLook(setting, "/game", "/home");
  assert.deepEqual(places("zxforge"), ["zxforge", "/home/.cargo/bin/zxforge"]);
  assert.deepEqual(places("~/bin/zxforge"), ["/home/bin/zxforge"]);
  assert.deepEqual(places("${workspaceFolder}/bin/zxforge"), ["/game/bin/zxforge"]);
  assert.deepEqual(places("bin/zxforge"), ["/game/bin/zxforge"]);
});

test("a script's tests are found, and matched with their outcomes", () => {
  const tests = testsIn(
    '# test "no"\r\nTEST "say ""£"""\r\n  test "on [zx81]" # why\r\ntest "half',
  );
  assert.deepEqual(Object.fromEntries(tests), { 'say "£"': 1, "on [zx81]": 2 });
  const known = [...tests.keys()];
  assert.equal(testOf('say "£" [zx81 1K]', known), 'say "£"');
  assert.equal(testOf("on [zx81]", known), "on [zx81]");
  assert.equal(testOf("on [zx81] [ts1000]", known), "on [zx81]");
});

test("coverage is read for each file", () => {
  const files = readLcov(
    "SF:a.bas\nDA:1,2\nDA:3,0\nend_of_record\nSF:b.asm\nDA:7,1\nend_of_record\n",
  );
  const plain = [...files].map(([path, lines]) => [path, Object.fromEntries(lines)]);
  assert.deepEqual(plain, [
    ["a.bas", { 0: 2, 2: 0 }],
    ["b.asm", { 6: 1 }],
  ]);
});
