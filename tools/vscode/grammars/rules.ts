// The parts of a TextMate grammar that ours use.

type Captures = Record<number, Rule>;

export interface Rule {
  name?: string;
  match?: string;
  begin?: string;
  end?: string;
  captures?: Captures;
  beginCaptures?: Captures;
  patterns?: Rule[];
}

export interface Grammar {
  scopeName: string;
  patterns: Rule[];
}

export const re = String.raw;

/** A pattern for any one of the words, in either case. */
export function anyOf(words: string): string {
  const longestFirst = words
    .trim()
    .split(/\s+/)
    .sort((a, b) => b.length - a.length);
  return `(?i:${longestFirst.join("|").replace(/[$.]/g, "\\$&")})`;
}

export function token(name: string, match: string): Rule {
  return { name, match };
}

/** Gives each of the pattern's groups a scope. */
export function groups(match: string, ...names: string[]): Rule {
  return { match, captures: Object.fromEntries(names.map((name, at) => [at + 1, { name }])) };
}
