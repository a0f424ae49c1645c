import { h } from "./dom";

/** Strokes on a grid of 20 by 20. */
const PATHS = {
  play: "M6 4v12l10-6z",
  playBack: "M14 4v12L4 10z",
  pause: "M7 4v12M13 4v12",
  restart: "M4 4v4h4M4.5 8A6 6 0 1 1 4.3 12",
  fast: "M3 5v10l7-5zM11 5v10l7-5z",
  sound: "M3 8v4h3l4 4V4L6 8zM13 7.5a4 4 0 0 1 0 5M15.5 5a7.5 7.5 0 0 1 0 10",
  muted: "M3 8v4h3l4 4V4L6 8zM13.5 8l4 4M17.5 8l-4 4",
  expand: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  bug: "M6 8h8v5a4 4 0 0 1-8 0zM7.5 8V6a2.5 2.5 0 0 1 5 0v2M2.5 12H6M14 12h3.5M3.5 6.5L6 9M16.5 6.5L14 9M4 17l2.5-2M16 17l-2.5-2",
  over: "M3 11a7 6.5 0 0 1 13.5-2M17 4v5h-5M10 15h.1",
  overBack: "M17 11A7 6.5 0 0 0 3.5 9M3 4v5h5M10 15h.1",
  into: "M10 3v9M6 8.5l4 4 4-4M10 17h.1",
  out: "M10 13V3.5M6 7l4-4 4 4M10 17h.1",
  open: "M2.5 4.5V16h15V7H10L8 4.5z",
  paste: "M7 4H4v14h12V4h-3M7 2.5h6v3H7zM7 10h6M7 13.5h4",
  download: "M10 3v10M6 9l4 4 4-4M3 14v3h14v-3",
  link: "M8 12l4-4M9 6l1.5-1.5a3.5 3.5 0 0 1 5 5L14 11M11 14l-1.5 1.5a3.5 3.5 0 0 1-5-5L6 9",
  tape: "M2 4h16v12H2zM5.5 16l1-3h7l1 3M6.5 7.3a1.2 1.2 0 1 0 .1 0M13.5 7.3a1.2 1.2 0 1 0 .1 0",
  help: "M10 2a8 8 0 1 0 .1 0M7.7 8a2.3 2.3 0 1 1 3.3 2c-.7.4-1 .8-1 1.5M10 14.5h.1",
  menu: "M6 8l4 4 4-4",
  add: "M10 4v12M4 10h12",
  rename: "M4 16l1-4 8-8 3 3-8 8zM11.5 5.5l3 3",
  remove: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 11h7.6l.7-11",
  close: "M5 5l10 10M15 5L5 15",
  code: "M7 6l-4 4 4 4M13 6l4 4-4 4",
  screen: "M2.5 4h15v10h-15zM7 17h6",
};

export type Icon = keyof typeof PATHS;

export function icon(name: Icon): SVGElement {
  const SVG = "http://www.w3.org/2000/svg";
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

/** A button that shows only its icon. */
export function iconButton(name: Icon, label: string, onclick: () => unknown): HTMLButtonElement {
  const button = h("button", { class: "icon", type: "button", onclick });
  relabel(button, name, label);
  return button;
}

export function relabel(button: HTMLElement, name: Icon, label: string): void {
  if (button.title === label) return;
  button.title = button.ariaLabel = label;
  button.replaceChildren(icon(name));
}
