// Files that are dropped, pasted or chosen.

import type { FileEntries, Message } from "../engine/protocol";
import { freePath, hasClash, stem, withFile } from "../project/project";
import type { Services } from "../services";
import { Dialog, tell } from "../ui/dialog";
import { h } from "../ui/dom";
import { messageList } from "../ui/messages";
import { toast } from "../ui/toast";
import { showImport } from "./import";
import { read } from "./reading";
import { keepRoms, refuseRom } from "./roms";

/** A program becomes a project of its own, a lone page is imported, and the rest joins this. */
export async function openFiles(chosen: File[], services: Services): Promise<void> {
  const files = await read(chosen);
  const [name] = files?.keys() ?? [];
  if (!files || name === undefined) return;
  const dialog = new Dialog(`Opening ${name}`).wait("Reading…");
  const { value, messages } = await services.tools.ask("arrange", {}, files, dialog.signal);
  if (!dialog.element.open) return;
  if (!value) {
    dialog.show(messageList(messages));
    return;
  }
  dialog.close();
  await keepRoms(value.roms, services);
  if (hasClash(value.files.map(([path]) => path))) {
    tell(`${name} cannot be opened`, h("p", {}, "A file and a folder have the same name."));
  } else if (value.main !== null) {
    const title = stem(files.size > 1 ? value.main : name);
    services.workspace.create({ name: title, main: value.main, files: new Map(value.files) });
    toastOf(messages);
  } else if (value.page !== null && value.files.length === 1) {
    showImport(services, value.page, stem(name));
  } else if (value.files.length > 0) {
    const wanted = value.files.filter(([path]) => !/\.rom$/i.test(path));
    if (wanted.length < value.files.length) refuseRom();
    add(wanted, services, value.page === null ? "" : " To import a listing, open it alone.");
  } else if (value.roms.length === 0) {
    tell(`Nothing is in ${name}`, h("p", {}, "It is an archive with no files."));
  }
}

/** A ROM is kept apart, or it would go into every link, zip and export of the project. */
export async function addToProject(chosen: File[], services: Services): Promise<void> {
  const files = await read(chosen);
  const roms: FileEntries = [];
  const others: FileEntries = [];
  for (const file of files ?? []) {
    const { value } = await services.tools.ask("arrange", {}, new Map([file]));
    roms.push(...(value?.roms ?? []));
    others.push(...(value?.roms.length ? value.files : [file]));
  }
  await keepRoms(roms, services);
  add(others, services, roms.length > 0 ? " ROMs are kept apart from it." : "");
}

/** None takes the place of a file that is there. */
function add(files: FileEntries, { workspace }: Services, remark: string): void {
  if (files.length === 0) return;
  let { project } = workspace;
  const added = files.map(([wanted, contents]) => {
    const path = freePath(project.files, wanted);
    project = withFile(project, path, contents);
    return path;
  });
  workspace.change(project);
  toast(
    `Added ${added.length > 3 ? `${added.length} files` : added.join(", ")} to this project.${remark}`,
  );
}

function toastOf(messages: Message[]): void {
  if (messages.length > 0) toast(messages.map(({ text }) => text.replaceAll("`", "")).join(". "));
}
