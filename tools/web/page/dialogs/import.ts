// Takes the listing out of a pasted page, and shows each change that is made to it.

import { encode } from "../project/project";
import type { Services } from "../services";
import { actions, Dialog } from "../ui/dialog";
import { fill, h, labelled } from "../ui/dom";
import { messageList } from "../ui/messages";

const PAGE = "page.txt";
const SETTLING_MS = 200;

export function showImport(
  { tools, workspace, computers }: Services,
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
  const machine = h("select", {}, h("option", { value: "" }, "Recognise it"));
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

  const accept = async (): Promise<void> => {
    const { value, messages } = await tools.ask(
      "arrange",
      {},
      new Map([["listing.bas", encode(result.value)]]),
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
    if (edit !== edits) return;
    [result.value, open.disabled] = [value ?? "", value === null];
    const nothing =
      value === null ? "Each change will be listed here." : "Nothing had to be changed.";
    fill(changes, messages.length > 0 ? messageList(messages) : h("p", { class: "dim" }, nothing));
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
    actions(open),
  );
  void preview();
  void computers().then((all) => {
    machine.append(...all.map(({ id, title }) => h("option", { value: id }, title)));
  });
}
