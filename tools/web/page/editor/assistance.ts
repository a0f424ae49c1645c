// Errors, hovers and completion, from the language server's library.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { Answer, Message, Position, Question } from "../engine/protocol";
import { h } from "../ui/dom";
import { withCode } from "../ui/messages";

export interface Assistant {
  ask<J extends "diagnose" | "hover" | "complete">(
    job: J,
    question: Question<J>,
  ): Promise<Answer<J>>;
  /** Is told what is wrong with a file, each time that it has been looked at. */
  found(path: string, messages: Message[]): void;
}

export function offsetOf({ line, column }: Position, doc: Text): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(from + column, to);
}

function positionOf(offset: number, doc: Text): Position {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from };
}

export function assistance(path: string, assistant: Assistant): Extension {
  const diagnose = async ({ state: { doc } }: EditorView): Promise<Diagnostic[]> => {
    const messages = (await assistant.ask("diagnose", { path })).value ?? [];
    assistant.found(path, messages);
    return messages.flatMap(({ place, severity, text, hint }) => {
      if (place?.path !== path) return [];
      const message = [text, hint].filter(Boolean).join("\n");
      return {
        from: offsetOf(place.from, doc),
        to: offsetOf(place.to, doc),
        severity: severity === "note" ? "info" : severity,
        message,
        renderMessage: () => h("span", {}, ...withCode(message)),
      };
    });
  };
  const hover = async ({ state: { doc } }: EditorView, at: number): Promise<Tooltip | null> => {
    const { value } = await assistant.ask("hover", { path, ...positionOf(at, doc) });
    if (!value) return null;
    const create = () => ({ dom: render(value.markdown) });
    return { pos: offsetOf(value.from, doc), end: offsetOf(value.to, doc), create };
  };
  const complete = async (context: CompletionContext): Promise<CompletionResult | null> => {
    if (!context.explicit && !context.matchBefore(/[a-z_@][\w.]*|@/i)) return null;
    const { doc } = context.state;
    const { value } = await assistant.ask("complete", { path, ...positionOf(context.pos, doc) });
    if (!value) return null;
    const options = value.options.map(({ label, detail }) => ({ label, detail: detail ?? "" }));
    return { from: offsetOf(value.from, doc), options };
  };
  return [
    linter(diagnose, { delay: 300 }),
    hoverTooltip(hover),
    autocompletion({ override: [complete], icons: false }),
  ];
}

/** The little of Markdown that hovers use, with no HTML and no links. */
function render(markdown: string): HTMLElement {
  const blocks = markdown.split(/^```.*\n?/m).flatMap((part, index): HTMLElement[] => {
    if (index % 2) return [h("pre", {}, part.trimEnd())];
    const paragraphs = part.split(/\n\n+/).filter((it) => /\w/.test(it));
    return paragraphs.map((it) => h("p", {}, ...withCode(it.trim().replaceAll("**", ""))));
  });
  return h("div", { class: "cm-hover" }, ...blocks);
}
