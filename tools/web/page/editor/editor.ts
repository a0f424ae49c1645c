// CodeMirror, with a state for each file that has been shown.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, insertTab } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type TransactionSpec } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap } from "@codemirror/view";
import type { Line, Position, TextView } from "../engine/protocol";
import { h } from "../ui/dom";
import { assistance, type Assistant, offsetOf } from "./assistance";
import { colours, LANGUAGES } from "./languages";
import { breakpointsIn, margin, setBreakpoints, setStoppedLine } from "./margin";
import { theme } from "./theme";

export interface EditorListener extends Assistant {
  edited(path: string, text: string): void;
  breakpointsChanged(): void;
}

/** Marks a change that the project has already. */
const fromProject = Annotation.define<true>();

export class Editor {
  readonly element = h("div", { class: "editor" });
  private readonly view: EditorView;
  private readonly states = new Map<string, EditorState>();
  private path: string | undefined;

  constructor(private readonly listener: EditorListener) {
    // In a shadow root its styles need no `<style>`, which the content security policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    this.view = new EditorView({ root, parent: root });
  }

  /** A file that has been shown before keeps its undo history and its breakpoints. */
  show(path: string, { language, text }: TextView): void {
    if (path !== this.path) {
      this.path = path;
      this.view.setState(this.states.get(path) ?? this.newState(path, { language, text }));
      this.states.set(path, this.view.state);
      const { head } = this.view.state.selection.main;
      this.view.dispatch({ effects: EditorView.scrollIntoView(head, { y: "center" }) });
    }
    this.follow(path, text);
  }

  /** Takes a change that was made elsewhere, if it is to the file that is shown. */
  follow(path: string, text: string): void {
    if (path !== this.path) return;
    const [old, wanted] = [this.view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
    if (old !== wanted) {
      this.view.dispatch({ changes: difference(old, wanted), annotations: fromProject.of(true) });
    }
  }

  /** Forgets the files that `isKept` does not name. */
  retain(isKept: (path: string) => boolean): void {
    for (const path of this.states.keys()) if (!isKept(path)) this.states.delete(path);
    if (this.path === undefined || isKept(this.path)) return;
    this.path = undefined;
    this.view.setState(EditorState.create({ extensions: EditorView.editable.of(false) }));
  }

  reveal(position: Position, takesFocus: boolean): void {
    const anchor = offsetOf(position, this.view.state.doc);
    const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 });
    this.view.dispatch({ selection: { anchor }, effects });
    if (takesFocus) this.view.focus();
  }

  get breakpoints(): Line[] {
    return [...this.states].flatMap(([path, it]) =>
      breakpointsIn(it).map((line) => ({ path, line })),
    );
  }

  set breakpoints(all: Line[]) {
    this.updateEach((path) => ({
      effects: setBreakpoints.of(all.filter((it) => it.path === path).map((it) => it.line)),
    }));
  }

  markStopped(at: Line | undefined): void {
    this.updateEach((path) => ({ effects: setStoppedLine.of(at?.path === path ? at.line : null) }));
  }

  private updateEach(specFor: (path: string) => TransactionSpec): void {
    for (const [path, state] of this.states) {
      if (path === this.path) this.view.dispatch(specFor(path));
      else this.states.set(path, state.update(specFor(path)).state);
    }
  }

  private newState(path: string, { language, text }: TextView): EditorState {
    const { listener } = this;
    const extensions = [
      margin(listener.breakpointsChanged.bind(listener)),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      bracketMatching(),
      LANGUAGES[language],
      colours,
      theme,
      assistance(path, listener),
      EditorState.tabSize.of(8),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      keymap.of([
        { key: "Tab", run: (view) => acceptCompletion(view) || insertTab(view), shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ state, docChanged, transactions }) => {
        if (path !== this.path) return;
        this.states.set(path, state);
        const isUsers = transactions.some((it) => it.docChanged && !it.annotation(fromProject));
        if (docChanged && isUsers) listener.edited(path, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc: text, extensions });
  }
}

/** One change that leaves alone what two texts start and end with. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
