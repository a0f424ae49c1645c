// Tokenizes with the library that Visual Studio Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, type IRawGrammar, Registry } from "vscode-textmate";
import { GRAMMARS } from "../../grammars";

type Language = keyof typeof GRAMMARS;

const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(
    () => ({
      createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
      createOnigString: (text: string) => new OnigString(text),
    }),
  ),
  loadGrammar: (scope) =>
    Promise.resolve(Object.values(GRAMMARS).find((it) => it.scopeName === scope) as IRawGrammar),
});

/** The text with each token as `‹text scope›`, by the last part of its innermost scope. */
async function marked(language: Language, text: string): Promise<string> {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  let stack = INITIAL;
  const mark = (line: string) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    const pieces = tokens.map(({ startIndex, endIndex, scopes }) => {
      const [piece, scope] = [line.slice(startIndex, endIndex), scopes.slice(1).at(-1)];
      return scope ? `‹${piece}|${SHORT[scope] ?? scope.split(".").at(-1) ?? ""}›` : piece;
    });
    return pieces.join("");
  };
  return text.split("\n").map(mark).join("\n");
}

const SHORT: Record<string, string> = {
  "comment.line": "comment",
  "comment.block": "comment",
  "keyword.other": "keyword",
  "string.quoted.double": "string",
  "string.quoted.single": "string",
  "string.quoted.other": "string",
  "variable.other": "name",
};

async function check(language: Language, ...cases: string[]): Promise<void> {
  for (const wanted of cases) {
    assert.equal(await marked(language, wanted.replace(/‹(.*?)\|[\w-]+›/g, "$1")), wanted);
  }
}

const rust = (path: string) => readFileSync(`${__dirname}/../../../${path}`, "utf8");
const quoted = (text = "") => [...text.matchAll(/"([^"]+)"/g)].map(([, word = ""]) => word);

test("BASIC", () =>
  check(
    "zxbasic",
    "‹10|line-number›‹GOTO|control›‹20|numeric›: ‹go sub|control› ‹@draw|constant› ‹// why|comment›",
    "‹@start|label›: ‹LET|keyword› ‹total|name›‹=|operator›‹CODE|function› ‹INKEY$|function›",
    "‹#machine|directive› ‹zx81|unquoted›\n‹# machines differ|comment›",
    '‹PRINT|keyword› ‹"|string›‹a//|string›‹""|escape›‹\\{INK 2}|escape›‹\\::|escape›‹"|string›;‹a$|name›',
    '‹REM|keyword›‹ : PRINT "|remark›\n‹CLS|keyword›',
    '‹PRINT|keyword› ‹"|string›‹half typed|string›\n‹CLS|keyword›',
    '‹"|string›‹a|string›‹\\|escape›\n‹CLS|string›‹"|string›',
    '‹"|string›‹\\\\|escape›‹"|string›: ‹remainder|name›',
  ));

test("assembly", () =>
  check(
    "z80",
    "‹draw|label›: ‹ld|instruction› ‹a|register›,(‹ix|register›‹+|operator›‹$1F|numeric›) ‹; row|comment›",
    "‹.loop|label› ‹djnz|control› ‹.loop|name› : ‹jp|control› ‹nz|register›,‹end|name›",
    " ‹ex|instruction› ‹af|register›,‹af'|register› ‹; it's swapped|comment›",
    "‹ret|control›\n‹text|label› ‹db|directive› ‹';'|string›\n‹device|directive› ‹zxspectrum48|name›",
    "‹ROWS|constant› ‹equ|directive› ‹%101|numeric›",
    " ‹include|directive› ‹<zx48>|string›\n‹#define|directive› ‹N|name› ‹0FFh|numeric›",
    " ‹twice|macro› ‹b|register›\n ‹..|paper›‹##|ink›‹..|paper›",
    "‹/*|comment›‹ ld|comment›\n‹*/|comment› ‹nop|instruction›",
  ));

test("recipes and scripts", async () => {
  await check(
    "zxforge-recipe",
    "‹[[file]]|table›\n‹address|property-name› = ‹0x8000|numeric› ‹# top|comment›",
    '‹name|property-name› = ‹"|string›‹#1|string›‹"|string›\n‹fit|property-name› = ‹true|language›',
  );
  await check(
    "zxtest",
    '‹test|control› ‹"|string›‹#1|string›‹"|string› ‹# first|comment›',
    "‹expect|keyword› ‹t-states|function› ‹<|operator› ‹score|name›",
    "‹command|keyword›‹ PRINT #0|unquoted›\n‹load|keyword› ‹text.bas|unquoted› ‹no-run|function›",
  );
});

test("every keyword of the tokenizer, the assembler and the scripts is one here", async () => {
  const basic = quoted(/Beep "BEEP"[^]*Tab "TAB"/.exec(rust("basic/src/keyword.rs"))?.[0]);
  const mnemonics = quoted(/Mnemonic \{[^}]*/.exec(rust("asm/src/isa/names.rs"))?.[0]);
  const rows = rust("asm/src/syntax/keyword.rs").match(
    /^ +\((?!Ignored|Skipped|Lacking)\w+, ".*/gm,
  );
  const directives = quoted(rows?.join("")).flatMap((names) => names.split(" "));
  const steps = quoted(/const FIRST_WORDS[^=]*=[^;]*/.exec(rust("script/src/parse/mod.rs"))?.[0]);
  const tables = [
    ["zxbasic", basic],
    ["z80", mnemonics],
    ["z80", directives],
    ["zxtest", steps],
  ] as const;
  for (const [language, words] of tables) {
    assert.ok(words.length > 10, `a table of ${language} was not found`);
    for (const word of words) {
      const keyword =
        /^ ‹[^|]+\|(keyword|control|function|wordlike|operator|instruction|directive)›/;
      assert.match(await marked(language, ` ${word}`), keyword);
    }
  }
});
