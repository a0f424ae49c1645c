// What a file holds, where its name does not say.

export const LANGUAGES = ["zxbasic", "z80", "zxforge-recipe", "zxtest"];

/** Other tools keep TOML in a project too. This is the rule of `zxforge build`. */
export function isRecipe(text: string): boolean {
  return /^[ \t\uFEFF]*(machine\s*=|\[\[file\]\])/m.test(text);
}

/** The language that a file should be given in place of the one that it has. */
export function betterLanguage(path: string, language: string, text: string): string | undefined {
  if (/\.toml$/i.test(path) && ["toml", "plaintext", "ini"].includes(language) && isRecipe(text)) {
    return "zxforge-recipe";
  }
  // Scripts have includes, as assembly has.
  const step = /^\s*(load\s+\S+\.\w+|(wait|expect)\s+(text|line|routine)\s|machine\s+(zx|ts)\d)/im;
  return /\.inc$/i.test(path) && language === "z80" && step.test(text) ? "zxtest" : undefined;
}

/** The extension of the usual tape for a source's machine, where its name or its text says which. */
export function tapeExtension(path: string, text: string): string {
  const stated = /^\s*(?:#machine\s+|include\s*<)(\w+)/im.exec(text)?.[1];
  const machine = (stated ?? /\.(\w+)$/.exec(path)?.[1] ?? "").toLowerCase();
  if (["zx80", "b80"].includes(machine)) return ".o";
  return ["zx81", "ts1000", "b81"].includes(machine) ? ".p" : ".tap";
}
