// Breakpoints, which move with their lines, and the line that the program has stopped at.

import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  EditorView,
  gutter,
  GutterMarker,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { h } from "../ui/dom";

export const setBreakpoints = StateEffect.define<number[]>();
export const setStoppedLine = StateEffect.define<number | null>();

const dot = new (class extends GutterMarker {
  override toDOM(): Node {
    return h("div", { class: "cm-breakpoint" });
  }
})();
const stopped = Decoration.line({ class: "cm-stopped" });

function startsOf(lines: number[], { doc }: EditorState): number[] {
  return lines.filter((line) => line <= doc.lines).map((line) => doc.line(line).from);
}

const breakpoints = StateField.define<number[]>({
  create: () => [],
  update(lines, { effects, changes, startState, newDoc }) {
    const set = effects.find((effect) => effect.is(setBreakpoints));
    const moved = (start: number): number => newDoc.lineAt(changes.mapPos(start, 1)).number;
    const all = set?.value ?? startsOf(lines, startState).map(moved);
    return [...new Set(all)].sort((one, other) => one - other);
  },
});

const stoppedLine = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, changes, state }) {
    const line = effects.find((effect) => effect.is(setStoppedLine))?.value;
    if (line === undefined) return decorations.map(changes);
    return Decoration.set(startsOf(line ? [line] : [], state).map((at) => stopped.range(at)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function breakpointsIn(state: EditorState): number[] {
  return state.field(breakpoints);
}

export function margin(onToggle: () => void): Extension {
  const toggle = (view: EditorView, at: number): boolean => {
    const [lines, { number }] = [breakpointsIn(view.state), view.state.doc.lineAt(at)];
    const others = lines.filter((line) => line !== number);
    view.dispatch({
      effects: setBreakpoints.of(others.length < lines.length ? others : [...lines, number]),
    });
    onToggle();
    return true;
  };
  const domEventHandlers = {
    click: (view: EditorView, line: BlockInfo) => toggle(view, line.from),
  };
  const markers = ({ state }: EditorView): RangeSet<GutterMarker> =>
    RangeSet.of(startsOf(breakpointsIn(state), state).map((at) => dot.range(at)));
  return [
    breakpoints,
    stoppedLine,
    gutter({ class: "cm-margin", markers, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
