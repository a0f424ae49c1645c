import type { Computer } from "../engine/protocol";
import { h } from "../ui/dom";

/** The build fills this in. */
declare const BUILT_COMPUTERS: Computer[];
export const COMPUTERS = BUILT_COMPUTERS;

/** For a menu, whose first entry leaves the choice to the engine. */
export function computerOptions(automatic: string): HTMLOptionElement[] {
  const all = [{ id: "", title: automatic }, ...COMPUTERS];
  return all.map(({ id, title }) => h("option", { value: id }, title));
}
