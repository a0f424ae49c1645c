// What is shown in the editor's place, for a file that is not text.

import type { Answer, Block, Bytes, MediaView } from "../engine/protocol";
import { stem, withMain } from "../project/project";
import type { Services } from "../services";
import { Dialog, saveFile, tell } from "../ui/dialog";
import { capitalised, clock, h, sizeInWords } from "../ui/dom";
import { messageList } from "../ui/messages";

export function mediaView(
  path: string,
  contents: Bytes,
  view: MediaView,
  messages: Answer<"view">["messages"],
  services: Services,
): HTMLElement {
  const { workspace } = services;
  const button = (label: string, onclick: () => unknown): HTMLElement =>
    h("button", { onclick }, label);
  const blocks = view.summary?.blocks;
  return h(
    "div",
    { class: "media-view" },
    h("h2", {}, path),
    h("p", { class: "dim" }, `${capitalised(view.kind)}, ${sizeInWords(contents.length)}`),
    h(
      "div",
      { class: "row" },
      view.canRun &&
        button("Run", () => {
          workspace.change(withMain(workspace.project, path));
        }),
      view.canList && button("List", () => list(path, services)),
      view.canUnpack && button("Unpack into the editor", () => unpack(path, services)),
      button("Download", () => {
        saveFile(path.replaceAll("/", "-"), contents);
      }),
    ),
    messages.length > 0 && messageList(messages),
    blocks ? blockTable(blocks) : view.table && h("pre", { tabindex: 0 }, view.table),
    view.png && picture(view.png, path),
  );
}

function blockTable(blocks: Block[]): HTMLElement {
  /** A tape may have tens of thousands. */
  const MOST = 2000;
  const row = (block: Block, label: string): HTMLElement =>
    h(
      "tr",
      {},
      h("td", { class: "number dim" }, label),
      h("td", {}, block.description, h("small", {}, block.kind)),
      h("td", { class: "number" }, block.bytes?.toLocaleString("en")),
      h("td", { class: "number" }, block.seconds > 0 && clock(block.seconds)),
      h(
        "td",
        { class: block.checksum_ok ? "good" : "bad" },
        block.checksum_ok !== null && (block.checksum_ok ? "ok" : "wrong"),
      ),
    );
  const rows = blocks
    .slice(0, MOST)
    .flatMap((block, index) => [
      row(block, String(index + 1)),
      ...(block.carries ?? []).slice(0, MOST).map((carried) => row(carried, "=")),
    ]);
  const titles = ["#", "Block", "Bytes", "Time", "Checksum"];
  const head = titles.map((title, at) =>
    h("th", { class: [0, 2, 3].includes(at) && "number" }, title),
  );
  const caption = blocks.length > MOST && h("caption", {}, `The first ${MOST} of ${blocks.length}`);
  return h("table", {}, caption, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...rows));
}

function picture(png: Bytes, alt: string): HTMLElement {
  const src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  return h("img", { src, alt, onload: URL.revokeObjectURL.bind(URL, src) });
}

async function list(path: string, { tools, workspace }: Services): Promise<void> {
  const dialog = new Dialog(`Listing of ${path}`, "wide").wait("Reading…");
  const { machine, files } = workspace.project;
  const { value, messages } = await tools.ask("list", { path, machine }, files, dialog.signal);
  const listings = (value ?? []).map((text) => h("pre", { class: "listing", tabindex: 0 }, text));
  dialog.show(messages.length > 0 && messageList(messages), ...listings);
}

async function unpack(path: string, { tools, workspace }: Services): Promise<void> {
  const dialog = new Dialog(`Unpacking ${path}`).wait("Reading…");
  const { machine, files } = workspace.project;
  const { value, messages } = await tools.ask("unpack", { path, machine }, files, dialog.signal);
  if (!dialog.element.open) return;
  if (!value?.main) {
    dialog.show(messageList(messages));
    return;
  }
  dialog.close();
  workspace.create({
    name: `${stem(path)} (unpacked)`,
    main: value.main,
    files: new Map(value.files),
  });
  if (messages.some((it) => it.severity !== "note"))
    tell(`Unpacked ${path}`, messageList(messages));
}
