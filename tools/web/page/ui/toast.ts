import { h } from "./dom";

const SHOWN_MS = 6000;

export const toasts = h("div", { class: "toasts", role: "status" });

/** News that needs no answer. */
export function toast(text: string): void {
  const element = h("p", {}, text);
  toasts.replaceChildren(element);
  setTimeout(element.remove.bind(element), SHOWN_MS);
}
