// Test scripts.

import { anyOf, groups, re, type Rule, token } from "./rules";

const STRUCTURE = anyOf("test repeat end");
const STEPS = anyOf("type press hold release print limit wait set call expect");
/** What follows these is files or machines, and not names. */
const STEPS_WITH_FILES = anyOf("machine include load screenshot");
const WORDS = anyOf(`
  at ay beeper border bright byte bytes cell copy flag flash for frame frames from in ink input
  interrupts into inverse lasts line no noise now of off on only paper preserved random-seed
  register report restart routine running screen silence sound t-states text times to tone with
  within word writes`);
const COLOURS = anyOf("black blue red magenta green cyan yellow white");

const COMMENT = token("comment.line", "#.*");
const STRING: Rule = {
  name: "string.quoted.double",
  begin: '"',
  end: '"(?!")|$',
  patterns: [token("constant.character.escape", re`""|\\n|\{[^}"]*\}`)],
};

export const SCRIPT: Rule[] = [
  COMMENT,
  groups(re`^\s*((?i:command))\b(.*)`, "keyword.other", "string.unquoted"),
  groups(re`^\s*(${STRUCTURE})\b`, "keyword.control"),
  groups(re`^\s*(${STEPS})\b`, "keyword.other"),
  {
    begin: re`^\s*(${STEPS_WITH_FILES})\b`,
    beginCaptures: { 1: { name: "keyword.other" } },
    end: "$",
    patterns: [
      COMMENT,
      STRING,
      token("support.function", re`${anyOf("from no-run real-tape")}(?!\S)`),
      token("string.unquoted", re`[^\s,#]+`),
    ],
  },
  STRING,
  token("string.unquoted", re`[^\s,"]+\.png\b`),
  token("support.function", re`${WORDS}(?![\w.$])`),
  token("constant.language", re`${COLOURS}(?![\w.$])`),
  token("constant.numeric", re`(?:0[xX]|\$)\h+|%[01]+|\d+\.?\d*(?:[eE]\d+)?(?: ?(?i:ms|s|hz)\b)?`),
  token("variable.other", re`@?[A-Za-z_][\w.]*[$']?`),
  token("keyword.operator", "[-+*/<>=]"),
];
