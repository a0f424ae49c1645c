import type { Bytes } from "../engine/protocol";
import { type Child, fill, h, labelled } from "./dom";
import { iconButton } from "./icons";

export class Dialog {
  readonly element: HTMLDialogElement;
  private readonly life = new AbortController();
  /** Aborted when it closes. */
  readonly signal = this.life.signal;
  private readonly body = h("div", { class: "dialog-body" });

  constructor(title: string, size: "narrow" | "wide" = "narrow") {
    const close = iconButton("close", "Close", this.close);
    const header = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
    this.element = h("dialog", { class: size, "aria-label": title }, header, this.body);
    this.onClose(() => {
      this.element.remove();
      this.life.abort();
    });
    document.body.append(this.element);
    this.element.showModal();
  }

  show(...children: Child[]): this {
    fill(this.body, ...children);
    this.body.querySelector<HTMLElement>("[autofocus]")?.focus();
    return this;
  }

  wait(text: string): this {
    return this.show(h("p", { class: "waiting", role: "status" }, text));
  }

  readonly close = (): void => {
    this.element.close();
  };

  /** A listener that closes it first. */
  closing(then: () => unknown): () => void {
    return () => {
      this.close();
      then();
    };
  }

  onClose(listener: () => void): void {
    this.element.addEventListener("close", listener);
  }
}

export function actions(...buttons: Child[]): HTMLElement {
  return h("div", { class: "actions" }, ...buttons);
}

export function tell(title: string, ...children: Child[]): void {
  const dialog = new Dialog(title);
  const ok = h("button", { class: "primary", autofocus: true, onclick: dialog.close }, "OK");
  dialog.show(...children, actions(ok));
}

export function confirmRemoval(title: string, text: string, remove: () => unknown): void {
  const dialog = new Dialog(title);
  dialog.show(
    h("p", {}, text),
    actions(
      h("button", { autofocus: true, onclick: dialog.close }, "Keep"),
      h("button", { class: "danger", onclick: dialog.closing(remove) }, "Delete"),
    ),
  );
}

/** Asks for a name until `take` accepts one. It refuses by giving its reason. */
export function askName(
  [title, verb]: [title: string, verb: string],
  value: string,
  take: (name: string) => string | undefined,
  ...otherButtons: Child[]
): Dialog {
  const dialog = new Dialog(title);
  const input = h("input", {
    value,
    autofocus: true,
    required: true,
    maxlength: 100,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const refusal = h("p", { class: "refusal", role: "alert" });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    refusal.textContent = take(input.value.trim()) ?? "";
    if (!refusal.textContent) dialog.close();
  };
  const buttons = actions(...otherButtons, h("button", { class: "primary" }, verb));
  dialog.show(h("form", { onsubmit }, labelled("Name", input), refusal, buttons));
  input.select();
  return dialog;
}

export function chooseFiles(take: (files: File[]) => unknown): void {
  const input = h("input", { type: "file", multiple: true });
  input.onchange = () => take([...(input.files ?? [])]);
  input.click();
}

export function saveFile(name: string, contents: Bytes | Blob): void {
  const url = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(URL.revokeObjectURL.bind(URL, url), 60_000);
}
