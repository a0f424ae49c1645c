// The engine's messages name the program's commands and options. These are the page's words for them.

/** What does the same here. Names are in backticks, as in any message. */
const EQUIVALENTS: [command: RegExp, words: string][] = [
  [/^(?:-m|--machine)$/, "the Machine menu (or a recipe's `machine`)"],
  [/^(?:-m|--machine) (\S+)$/, "the Machine menu (or a recipe's `machine`) at $1"],
  [/^--notation (\S+)$/, "`#notation $1`"],
  [/^--dialect (\S+)$/, '`dialect = "$1"` in the recipe'],
  [/^--ram$/, "`ram` in the recipe"],
  [/^--fit$/, "`fit = true` in a recipe"],
  [/^--listing (\d+)$/, "“Which listing” at $1"],
  [/^--hash-spaces$/, "“# in a string is a space”"],
  [/^--print-udgs$/, "“a to u in PRINT are graphics”"],
  [/^zxforge import --hash-spaces$/, "Import, with “# in a string is a space” ticked,"],
  [/^zxforge import\b.*/, "Import"],
  [/^zxforge list$/, "List"],
  [/^zxforge unpack$/, "“Unpack into the editor”"],
  [/^zxforge roms fetch$/, "dropping its file on this page"],
];

const COMMAND_OR_OPTION = /^(?:zxforge [a-z]|--[a-z]{3}|-o$)/;

/** What the page has nothing for is said to need a terminal. */
export function forThePage(message: string): string {
  return message.replace(/`([^`]+)`/g, (whole, quoted: string) => {
    const found = EQUIVALENTS.find(([command]) => command.test(quoted));
    if (found) return quoted.replace(...found);
    return COMMAND_OR_OPTION.test(quoted) ? `${whole} (at a terminal)` : whole;
  });
}
