// Every machine's BASIC at once. The language server knows which words a machine has.

import { anyOf, groups, re, type Rule, token } from "./rules";

const CONTROL = anyOf("if then for to step next return stop run continue cont");
const STATEMENTS = anyOf(`
  beep border bright cat circle clear close cls copy data delete dim draw erase fast flash format
  ink input inverse let list llist load lprint merge move new open out over paper pause play plot
  poke print randomize randomise rand read reset restore save scroll slow sound spectrum unplot
  verify at line tab`);
const FUNCTIONS = anyOf(`
  abs acs asn atn attr bin chr$ code cos exp fn free in inkey$ int len ln peek pi point rnd screen$
  sgn sin sqr stick str$ tan tl$ usr val val$`);
const DIRECTIVES = anyOf("machine addon autostart include notation numbers lines bytes pace");
const NAME = re`@[A-Za-z_]\w*(?:\.\w+)*\$?`;

/** A keyword may touch a digit, as in `10GOTO20`, but not a letter. */
const keyword = (pattern: string) => re`(?<![A-Za-z_])(?:${pattern})(?:(?<=\$)|(?![A-Za-z_$]))`;

const CODE = token("constant.character.escape", re`\\\{[^}]*\}`);
const CONTINUATION = token("constant.character.escape", re`\\[ \t]*\n`);
const COMMENT = token("comment.line", "//.*");
const REFERENCE = token("variable.other.constant", NAME);
const NUMBER = token(
  "constant.numeric",
  re`(?:0[xX]|\$)\h+|0[bB][01]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`,
);
/** A string or a remark ends with its line, unless a backslash has just joined the next on. */
const LINE_END = re`(?<!\n)$`;
const STRING: Rule = {
  name: "string.quoted.double",
  begin: '"',
  end: `"(?!")|${LINE_END}`,
  patterns: [
    CODE,
    token("constant.character.escape", re`""|\\[ '.:!|][ '.:]|\\\S`),
    CONTINUATION,
    REFERENCE,
  ],
};

export const BASIC: Rule[] = [
  {
    begin: re`^\s*(#${DIRECTIVES})\b`,
    beginCaptures: { 1: { name: "keyword.control.directive" } },
    end: "$",
    patterns: [COMMENT, STRING, REFERENCE, NUMBER, token("string.unquoted", re`\w+`)],
  },
  // A channel, on a line that goes on from `PRINT \`, is no comment.
  token("comment.line", re`^\s*#(?!\d+\s*;).*`),
  COMMENT,
  groups(re`^\s*(\d+(?:\+\d+)?)`, "constant.numeric.line-number"),
  groups(re`^\s*(${NAME}):`, "entity.name.function.label"),
  {
    name: "comment.line.remark",
    begin: keyword("(?i:rem)"),
    beginCaptures: { 0: { name: "keyword.other" } },
    end: LINE_END,
    patterns: [CODE, token("constant.character.escape", re`\\\\`), CONTINUATION],
  },
  STRING,
  CODE,
  REFERENCE,
  token("keyword.control", keyword(`(?i:go ?to|go ?sub|on ?err)|${CONTROL}`)),
  token("keyword.other", keyword(`(?i:def ?fn)|${STATEMENTS}`)),
  token("keyword.operator.wordlike", keyword(anyOf("and or not"))),
  token("support.function", keyword(FUNCTIONS)),
  token("variable.other", re`[A-Za-z][A-Za-z0-9]*\$?`),
  NUMBER,
  token("keyword.operator", re`[-+*/^<>=]`),
];
