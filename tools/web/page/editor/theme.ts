import { EditorView } from "@codemirror/view";

const RULE = "1px solid var(--line)";

/** The page's own colours, so that it follows the light or dark setting with the rest. */
export const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--panel)", color: "var(--dim)", border: "none" },
  ".cm-gutter": { cursor: "pointer" },
  ".cm-lineNumbers .cm-gutterElement": {
    padding: "0 8px 0 0",
    fontSize: "0.9em",
    lineHeight: "1.78",
  },
  ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "var(--hover)" },
  ".cm-margin": { width: "20px" },
  ".cm-margin .cm-gutterElement": { display: "grid", placeItems: "center" },
  ".cm-breakpoint": {
    width: "10px",
    height: "10px",
    borderRadius: "50%",
    background: "var(--red)",
  },
  ".cm-line.cm-stopped, &.cm-focused .cm-line.cm-stopped": {
    background: "var(--stopped)",
    boxShadow: "inset 3px 0 var(--amber)",
  },
  ".cm-tooltip": {
    background: "var(--panel)",
    border: RULE,
    borderRadius: "8px",
    boxShadow: "var(--shadow)",
    maxWidth: "min(34rem, 92vw)",
    overflow: "hidden",
    font: "13px/1.45 var(--sans)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", maxHeight: "16em" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 10px", lineHeight: "1.45" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-completionDetail": { fontStyle: "normal", marginLeft: "1em" },
  ".cm-diagnostic": { padding: "6px 10px" },
  ".cm-hover": { padding: "2px 12px", maxHeight: "20em", overflow: "auto" },
  ".cm-hover p, .cm-hover pre": { margin: "7px 0", whiteSpace: "pre-wrap" },
  ".cm-hover code, .cm-hover pre": { fontFamily: "var(--mono)", color: "var(--blue)" },
  ".cm-panels": { background: "var(--page)", color: "var(--ink)", borderColor: "var(--line)" },
  ".cm-panel.cm-search [name=close]": { color: "var(--ink)" },
  ".cm-button, .cm-textfield": {
    background: "var(--panel)",
    border: RULE,
    borderRadius: "5px",
    fontSize: "12px",
  },
  ".cm-searchMatch": { background: "var(--stopped)" },
});
