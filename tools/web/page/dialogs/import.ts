// Takes the listing out of a pasted page, and shows each change that is made to it.

import type { Message } from "../engine/protocol";
import { computerOptions } from "../machine/computers";
import { encode } from "../project/project";
import type { Services } from "../services";
import { actions, Dialog } from "../ui/dialog";
import { fill, h, labelled } from "../ui/dom";
import { messageList } from "../ui/messages";

const PAGE = "page.txt";
const LISTING = "listing.bas";
const SETTLING_MS = 200;

export function showImport(
  { tools, workspace }: Services,
  text = "",
  name = "Imported listing",
): void {
  const dialog = new Dialog("Import a listing", "wide");
  const placeholder = "Paste a whole web page here, or just its listing.";
  const page = h(
    "textarea",
    { placeholder, autofocus: !text, spellcheck: "false", wrap: "off" },
    text,
  );
  const machine = h("select", {}, ...computerOptions("Recognise it"));
  const listing = h("input", { type: "number", min: 1, placeholder: "Longest" });
  const hashSpaces = h("input", { type: "checkbox" });
  const printUdgs = h("input", { type: "checkbox" });
  const result = h("textarea", { readonly: true, wrap: "off" });
  const changes = h("div", {
    class: "changes",
    tabindex: 0,
    role: "region",
    "aria-label": "Changes",
  });
  const verdict = h("span", { class: "refusal", role: "status" });

  const accept = async (): Promise<void> => {
    const { value, messages } = await tools.ask(
      "arrange",
      {},
      new Map([[LISTING, encode(result.value)]]),
    );
    if (!value?.main) {
      fill(changes, messageList(messages));
      return;
    }
    dialog.close();
    workspace.create({ name, main: value.main, files: new Map(value.files) });
  };
  const open = h(
    "button",
    { class: "primary", disabled: true, onclick: accept },
    "Open in the editor",
  );

  const errorsIn = async (text: string): Promise<Message[]> => {
    const files = new Map([[LISTING, encode(text)]]);
    const { value } = await tools.ask("diagnose", { path: LISTING }, files, dialog.signal);
    return (value ?? []).filter(({ severity }) => severity === "error");
  };
  let edits = 0;
  const preview = async (): Promise<void> => {
    const edit = edits;
    const question = {
      path: PAGE,
      machine: machine.value || undefined,
      listing: listing.valueAsNumber >= 1 ? Math.floor(listing.valueAsNumber) : null,
      hashSpaces: hashSpaces.checked,
      printUdgs: printUdgs.checked,
    };
    const { value, messages } = page.value.trim()
      ? await tools.ask("import", question, new Map([[PAGE, encode(page.value)]]))
      : { value: null, messages: [] };
    const errors = value === null ? [] : await errorsIn(value);
    if (edit !== edits) return;
    verdict.textContent = errors.length > 0 ? "It will not run until its errors are mended." : "";
    [result.value, open.disabled] = [value ?? "", value === null];
    const nothing =
      value === null ? "Each change will be listed here." : "Nothing had to be changed.";
    const isNews = ({ text }: Message): boolean => !messages.some((it) => it.text.endsWith(text));
    const all = [...errors.filter(isNews), ...messages];
    fill(changes, all.length > 0 ? messageList(all) : h("p", { class: "dim" }, nothing));
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  dialog.element.addEventListener("input", () => {
    edits++;
    open.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(() => void preview(), SETTLING_MS);
  });

  dialog.show(
    h("div", { class: "pair" }, labelled("The page", page), labelled("Its listing", result)),
    h(
      "div",
      { class: "row options" },
      labelled("Machine", machine),
      labelled("Which listing", listing),
      h(
        "div",
        {},
        labelled("# in a string is a space", hashSpaces),
        labelled("a to u in PRINT are graphics", printUdgs),
      ),
    ),
    changes,
    actions(verdict, open),
  );
  void preview();
}
