// As much of TOML as recipes use. Visual Studio Code has no grammar for it.

import { groups, re, type Rule, token } from "./rules";

const ESCAPE = token("constant.character.escape", re`\\.`);

export const RECIPE: Rule[] = [
  token("comment.line", "#.*"),
  groups(re`^\s*(\[\[?[A-Za-z][\w.]*\]\]?)`, "entity.name.type.table"),
  token("support.type.property-name", re`[\w.-]+(?=\s*=)`),
  { name: "string.quoted.triple", begin: '"""', end: '"""', patterns: [ESCAPE] },
  { name: "string.quoted.triple", begin: "'''", end: "'''" },
  { name: "string.quoted.double", begin: '"', end: '"|$', patterns: [ESCAPE] },
  { name: "string.quoted.single", begin: "'", end: "'|$" },
  token("constant.language", re`\b(?:true|false)\b`),
  token("constant.numeric", re`[-+]?\b\d[\w.]*`),
];
