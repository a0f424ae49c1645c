import { BASIC } from "./basic";
import { RECIPE } from "./recipe";
import type { Grammar } from "./rules";
import { SCRIPT } from "./script";
import { Z80 } from "./z80";

/** By the language's id. */
export const GRAMMARS = {
  zxbasic: { scopeName: "source.zxbasic", patterns: BASIC },
  z80: { scopeName: "source.z80", patterns: Z80 },
  "zxforge-recipe": { scopeName: "source.zxforge-recipe", patterns: RECIPE },
  zxtest: { scopeName: "source.zxtest", patterns: SCRIPT },
} satisfies Record<string, Grammar>;
