// Images, the project as a zip, and a page that plays it.

import type { Computer, Image } from "../engine/protocol";
import type { Packer } from "../packer/client";
import type { Order } from "../packer/protocol";
import type { Project } from "../project/project";
import type { Services } from "../services";
import { Dialog, saveFile, tell } from "../ui/dialog";
import { capitalised, type Child, fill, h, labelled, sizeInWords } from "../ui/dom";
import { messageList } from "../ui/messages";

function fileName({ name }: Project, extension: string): string {
  return `${
    name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || "project"
  }.${extension}`;
}

export async function savePacked(order: Order, packer: Packer): Promise<void> {
  const [name, outcome] = [fileName(order.project, order.kind), await packer.pack(order)];
  if ("file" in outcome) saveFile(name, outcome.file);
  else tell(`${name} could not be made`, messageList([{ severity: "error", text: outcome.fault }]));
}

export async function showDownloads({ tools, packer, workspace, roms }: Services): Promise<void> {
  const { project } = workspace;
  const { main, machine, files } = project;
  const dialog = new Dialog("Download");
  const images = h("div", {}, h("p", { class: "waiting", role: "status" }, "Building…"));
  const exporting = h("div", { class: "export" });
  const zipWarning = h("p", { class: "aside", hidden: true });
  const failure = h("div", { role: "alert" });
  const card = (name: string, about: string, onclick: () => unknown): HTMLElement =>
    h("button", { class: "card", onclick }, h("strong", {}, name), h("small", {}, about));
  dialog.show(
    h("h3", { class: "caption" }, "For a machine or an emulator"),
    images,
    failure,
    h("h3", { class: "caption" }, "The project"),
    card(
      fileName(project, "zip"),
      "All its files, to keep, to drop on this page again, or to build with zxforge",
      () => savePacked({ kind: "zip", project }, packer),
    ),
    zipWarning,
    exporting,
  );

  const image = ({ name, kind, size, playingTime }: Image): HTMLElement => {
    const facts = [size !== null && sizeInWords(size), playingTime].filter(Boolean).join(" · ");
    const button = card(name, capitalised(kind.replace(/^an? /, "")), async () => {
      const { value, messages } = await tools.ask("make", { main, machine, name }, files);
      if (value) saveFile(name, value);
      fill(failure, !value && messageList(messages));
    });
    button.append(h("small", {}, facts));
    return button;
  };
  const exportControls = (computer: Computer): Child[] => {
    const hasRom = roms.missingFor(computer).length === 0;
    const withRom = h("input", { type: "checkbox", disabled: !hasRom });
    const save = (): Promise<void> => {
      const chips = withRom.checked
        ? computer.roms.flatMap(({ name }) => roms.images.get(name) ?? [])
        : [];
      return savePacked({ kind: "html", project, roms: chips }, packer);
    };
    const owners = [...new Set(computer.roms.map(({ owner }) => owner))].join("; ");
    return [
      h("h3", { class: "caption" }, "Export"),
      card(
        fileName(project, "html"),
        "One page that plays it anywhere, with the project's files inside",
        save,
      ),
      labelled(`Include the ${computer.title}'s ROM`, withRom),
      h(
        "p",
        { class: "aside" },
        `Without it, the page asks each player for theirs. It is ${owners}.`,
      ),
    ];
  };
  const { value: excess } = await tools.ask("tooMuchForZip", {}, files, dialog.signal);
  zipWarning.hidden = !excess;
  zipWarning.textContent = `That zip will have ${excess ?? ""}, which is too much for this page to open again.`;
  const { value, messages } = await tools.ask("offers", { main, machine }, files, dialog.signal);
  if (!value) fill(images, h("p", {}, "The project does not build."), messageList(messages));
  else if (value.images.length === 0)
    fill(images, h("p", { class: "dim" }, `No image can be made of ${main}.`));
  else fill(images, h("div", { class: "cards" }, ...value.images.map(image)));
  if (value) fill(exporting, ...exportControls(value.computer));
}
