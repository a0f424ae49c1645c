// The user's projects, and the examples.

import { type Example, EXAMPLES, fetchExample } from "../project/examples";
import { reasonFor } from "../project/project";
import { unreadableWarning } from "../project/store";
import type { Services } from "../services";
import { askName, confirmRemoval, Dialog, tell } from "../ui/dialog";
import { h } from "../ui/dom";
import { iconButton } from "../ui/icons";

export async function openExample(id: string, { workspace }: Services): Promise<void> {
  workspace.visit(await fetchExample(id), id);
}

export async function showProjects(services: Services): Promise<void> {
  const { store, workspace } = services;
  const dialog = new Dialog("Projects and examples", "wide");
  const trying = (action: () => unknown) => async (): Promise<void> => {
    try {
      await action();
    } catch (error) {
      tell("That could not be done", h("p", {}, reasonFor(error)));
    }
  };
  const card = (name: string, about: string, open: () => unknown): HTMLElement =>
    h(
      "button",
      { class: "card", onclick: dialog.closing(trying(open)) },
      h("strong", {}, name),
      h("small", {}, about),
    );
  const example = ({ id, name, about }: Example): HTMLElement =>
    card(name, about, () => openExample(id, services));

  const rename = (): void => {
    askName(["Rename project", "Rename"], workspace.project.name, (name) => {
      if (!name) return "It needs a name.";
      workspace.change({ ...workspace.project, name });
      return undefined;
    });
  };
  const own = (id: string, name: string, about: string, open: () => unknown): HTMLElement => {
    const remove = (): void => {
      confirmRemoval(
        "Delete this project?",
        `“${name}” will be gone for good.`,
        dialog.closing(trying(() => workspace.remove(id))),
      );
    };
    const isOpen = id === workspace.id;
    return h(
      "li",
      { "aria-current": String(isOpen) },
      card(name, about, isOpen ? dialog.close : open),
      isOpen && iconButton("rename", `Rename ${name}`, dialog.closing(rename)),
      iconButton("remove", `Delete ${name}`, remove),
    );
  };
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const warning = h("p", { class: "refusal", role: "alert" });
  const stored = await store.projects().catch((error: unknown) => {
    warning.textContent = unreadableWarning(error);
    return [];
  });
  const { atRisk } = workspace;
  const all = [
    ...atRisk.map(({ id, project }) =>
      own(id, project.name, "Not saved", () => {
        workspace.openAtRisk(id);
      }),
    ),
    ...stored
      .filter(({ id }) => !atRisk.some((it) => it.id === id))
      .map((it) =>
        own(it.id, it.name, when.format(it.saved), async () => {
          workspace.openStored((await store.project(it.id)) ?? it);
        }),
      ),
  ];
  dialog.show(
    h("h3", { class: "caption" }, "Examples"),
    h("div", { class: "cards" }, ...EXAMPLES.filter((it) => !it.isStarter).map(example)),
    h("h3", { class: "caption" }, "Start a new program"),
    h("div", { class: "cards" }, ...EXAMPLES.filter((it) => it.isStarter).map(example)),
    h("h3", { class: "caption" }, "Yours, in this browser"),
    warning,
    all.length > 0
      ? h("ul", { class: "own-projects" }, ...all)
      : !warning.textContent &&
          h("p", { class: "dim" }, "Whatever you change or open is kept here."),
  );
}
