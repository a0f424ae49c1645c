// Errors and reports, with links to their lines.

import type { Files, Line, Message, Place, Trouble } from "../engine/protocol";
import { capitalised, type Child, h } from "./dom";
import { forThePage } from "./wording";

export type GoTo = (line: Line, column?: number) => unknown;

export function lineLink(line: Line, goTo: GoTo, column?: number): HTMLElement {
  const onclick = (): unknown => goTo(line, column);
  return h("button", { class: "link", onclick }, `${line.path}:${line.line}`);
}

/** Without `goTo` there is no editor to lead to, so each shows its line instead. */
export function messageList(messages: Message[], goTo?: GoTo): HTMLElement {
  const where = ({ path, from }: Place): Child =>
    goTo
      ? lineLink({ path, line: from.line }, goTo, from.column)
      : h("span", { class: "where" }, `${path}:${from.line}`);
  const item = ({ severity, text, hint, place, related = [] }: Message): HTMLElement =>
    h(
      "li",
      { class: severity },
      h("span", { class: "severity" }, severity),
      h(
        "div",
        {},
        ...withCode(text),
        " ",
        place && where(place),
        !goTo && place?.source && h("code", { class: "source" }, place.source.trim()),
        hint && h("div", { class: "hint" }, ...withCode(hint)),
        ...related.map((it) =>
          h("div", { class: "hint" }, ...withCode(it.text), " ", where(it.place)),
        ),
      ),
    );
  return h("ul", { class: "messages" }, ...messages.map(item));
}

/** Messages put names in backticks. */
export function withCode(text: string): Child[] {
  const parts = forThePage(text).split(/`([^`]+)`/);
  return parts.map((part, index) => (index % 2 ? h("code", {}, part) : part));
}

export function troubleReport(trouble: Trouble, files: Files, goTo: GoTo): HTMLElement {
  const paths = [...files.keys()].sort((one, other) => other.length - one.length);
  const escaped = paths.map((path) => path.replace(/[^\w]/g, "\\$&"));
  const linked = (text: string): Child[] => {
    const parts = text.split(new RegExp(`(${escaped.join("|")}):(\\d+)`));
    return parts.flatMap((part, index) => {
      if (index % 3 === 0) return withCode(part);
      return index % 3 === 1 && lineLink({ path: part, line: Number(parts[index + 1]) }, goTo);
    });
  };
  // The cause is prose, and the rest is in columns.
  const [, cause, rest = ""] = /^((?:likely )?cause: .*\n)?([^]*)$/.exec(trouble.details) ?? [];
  return h(
    "div",
    { class: `report ${trouble.severity}` },
    h("strong", {}, ...linked(capitalised(trouble.text))),
    cause && h("p", {}, ...linked(capitalised(cause))),
    rest.trim() && h("pre", { tabindex: 0 }, ...linked(rest.trim())),
  );
}
