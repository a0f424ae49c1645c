// Colours for sources. These only look at words: what a source means is the engine's to say.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Language } from "../engine/protocol";

type Rule = [pattern: RegExp, token: string | null];

/** The build fills this in, from the tokenizer's own tables. */
declare const BUILT_KEYWORDS: string[];

const BASIC_KEYWORD = BUILT_KEYWORDS.filter((word) => /^[A-Z]/.test(word))
  .sort((one, other) => other.length - one.length)
  .map((word) =>
    word
      .replace("$", "\\$")
      .replace(" ", " ?")
      .replace(/[A-Z]$/, "$&(?![a-z$])"),
  )
  .join("|");
const NUMBER: Rule = [/^(?:[$#][\da-f]+\b|%[01]+|\d[\w.]*|\.\d+)/i, "number"];

const BASIC: Rule[] = [
  [/^REM\b.*/i, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^@[\w.]+\$?/, "labelName"],
  [new RegExp(`^(?:${BASIC_KEYWORD})`, "i"), "keyword"],
  [/^(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/i, "number"],
  [/^[a-z][a-z\d]*\$?/i, null],
];
const BASIC_AT_START: Rule[] = [
  [/^#[a-z]+/, "meta"],
  [/^\s*#.*/, "comment"],
];

const ASSEMBLY: Rule[] = [
  [/^(?:;|\/\/).*/, "comment"],
  [/^(?:af'|(?:[abcdehlir]|af|bc|de|hl|sp|i[xy][hl]?|n?z|nc|p[oe]?|m)\b)/i, "typeName"],
  [/^(?:"(?:\\.|[^"])*"?|'[^']*')/, "string"],
  [
    /^(?:ad[cd]|and|bit|call|[cs]cf|cp(?:[di]r?|l)?|daa|dec|[de]i|djnz|exx?|halt|im|in(?:c|[di]r?)?|j[pr]|ld(?:[di]r?)?|neg|nop|x?or|ot[di]r|out[di]?|pop|push|re[st]|ret[in]|r[lr](?:c?a?|d)|rst|sbc|set|sl[al]|sr[al]|sub)\b/i,
    "keyword",
  ],
  [
    /^\.?(?:org|equ|d[bwsm]|def[bwsml]|include|incbin|macro|end\w*|if\w*|else|rept|dup|edup|align|assert|module|struct)\b/i,
    "meta",
  ],
  NUMBER,
  [/^[\w.@]+/, null],
];

const RECIPE: Rule[] = [
  [/^#.*/, "comment"],
  [/^(?:"(?:\\.|[^"])*"?|'[^']*'?)/, "string"],
  [/^[\w-]+(?=\s*=)/, "keyword"],
  [/^(?:true|false)\b/, "number"],
  NUMBER,
];

function language(atStart: Rule[], rules: Rule[], comment: string): Extension {
  const token = (stream: StringStream): string | null => {
    const rule = (stream.sol() ? [...atStart, ...rules] : rules).find(([it]) => stream.match(it));
    if (!rule) stream.next();
    return rule?.[1] ?? null;
  };
  return StreamLanguage.define({ token, languageData: { commentTokens: { line: comment } } });
}

export const LANGUAGES: Record<Language, Extension> = {
  basic: language(BASIC_AT_START, BASIC, "#"),
  assembly: language([[/^[a-z_.@][\w.]*:?/i, "labelName"]], ASSEMBLY, ";"),
  recipe: language([[/^\[.*\]/, "meta"]], RECIPE, "#"),
  plain: [],
};

export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--dim)" },
    { tag: tags.keyword, color: "var(--blue)" },
    { tag: tags.string, color: "var(--green)" },
    { tag: tags.number, color: "var(--amber)" },
    { tag: tags.labelName, color: "var(--magenta)" },
    { tag: [tags.meta, tags.typeName], color: "var(--cyan)" },
  ]),
);
