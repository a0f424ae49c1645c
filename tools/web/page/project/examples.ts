import { fromPortable } from "./portable";
import { type Project, Refusal } from "./project";

export interface Example {
  id: string;
  name: string;
  about: string;
  isStarter: boolean;
}

/** The build fills this in. */
declare const BUILT_EXAMPLES: Example[];
export const EXAMPLES = BUILT_EXAMPLES;

export async function fetchExample(id: string): Promise<Project> {
  const response = await fetch(`examples/${id}.json`);
  if (!response.ok) throw new Refusal(`This site has no example called “${id}”.`);
  return fromPortable(await response.json());
}
