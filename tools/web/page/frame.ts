// What is around the two panes: the header, a warning about saving, and a phone's tabs.

import { openFiles } from "./dialogs/arrivals";
import { savePacked, showDownloads } from "./dialogs/download";
import { showHelp } from "./dialogs/help";
import { showImport } from "./dialogs/import";
import { showProjects } from "./dialogs/projects";
import { showShare } from "./dialogs/share";
import { showTapePlayer } from "./dialogs/tape-player";
import type { Saving } from "./project/workspace";
import type { Services } from "./services";
import { chooseFiles } from "./ui/dialog";
import { fill, h } from "./ui/dom";
import { type Icon, icon, iconButton } from "./ui/icons";
import { toasts } from "./ui/toast";

export type View = "code" | "machine";

const SAVING: Record<Saving["state"], string> = {
  untouched: "",
  saving: "Saving",
  saved: "Saved",
  failed: "Not saved",
};

export class Frame {
  private readonly name = h("span");
  private readonly saving = h("span", { class: "saving" });
  private readonly warning = h("div", { class: "warning-bar", role: "alert" });
  private readonly tabs: Record<View, HTMLElement>;

  constructor(
    private readonly services: Services,
    panes: HTMLElement[],
    hush: (isHushed: boolean) => void,
  ) {
    const command = (name: Icon, label: string, onclick: () => unknown): HTMLElement =>
      h("button", { class: "quiet", onclick }, icon(name), h("span", {}, label));
    const header = h(
      "header",
      {},
      h("h1", {}, h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }), "zxforge"),
      h(
        "button",
        { class: "project", title: "Projects and examples", onclick: () => showProjects(services) },
        this.name,
        icon("menu"),
      ),
      this.saving,
      h(
        "div",
        { class: "commands" },
        command("open", "Open", () => {
          chooseFiles((files) => openFiles(files, services));
        }),
        command("paste", "Import", () => {
          showImport(services);
        }),
        command("download", "Download", () => showDownloads(services)),
        command("link", "Share", () => showShare(services.workspace.project)),
        command("tape", "Play to my machine", () => showTapePlayer(services, hush)),
      ),
      iconButton("help", "Help", showHelp),
    );
    this.tabs = {
      code: command("code", "Code", this.show.bind(this, "code")),
      machine: command("screen", "Machine", this.show.bind(this, "machine")),
    };
    const tabs = h(
      "nav",
      { class: "tabs", "aria-label": "View" },
      this.tabs.code,
      this.tabs.machine,
    );
    fill(document.body, header, this.warning, h("main", {}, ...panes), tabs, toasts);
    this.show("machine");
    this.takeDropsAndPastes();
  }

  /** Where there is room for only one. */
  show(view: View): void {
    document.body.dataset.view = view;
    for (const [its, tab] of Object.entries(this.tabs)) tab.ariaCurrent = String(its === view);
  }

  markErrors(hasErrors: boolean): void {
    this.tabs.code.classList.toggle("has-errors", hasErrors);
  }

  drawName(): void {
    this.name.textContent = this.services.workspace.project.name;
    document.title = `${this.name.textContent} – zxforge`;
  }

  drawSaving(saving: Saving): void {
    this.saving.textContent = SAVING[(this.saving.dataset.state = saving.state)];
    if (saving.state === "saving") return;
    if (saving.state !== "failed") {
      fill(this.warning);
      return;
    }
    const onclick = (): void => {
      const { workspace, packer } = this.services;
      for (const { project } of workspace.atRisk) void savePacked({ kind: "zip", project }, packer);
    };
    fill(
      this.warning,
      h(
        "p",
        {},
        `This browser has not saved your work: ${saving.reason}. It will be lost when this tab closes.`,
      ),
      h("button", { onclick }, "Download it as a zip"),
    );
  }

  private takeDropsAndPastes(): void {
    const hasFiles = (event: DragEvent): boolean =>
      event.dataTransfer?.types.includes("Files") ?? false;
    const { classList } = document.body;
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      classList.add("dropping");
    });
    addEventListener("dragleave", ({ relatedTarget }) => {
      if (!relatedTarget) classList.remove("dropping");
    });
    // Before the editor, which would take a file for text to insert.
    const drop = (event: DragEvent): void => {
      classList.remove("dropping");
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      void openFiles([...(event.dataTransfer?.files ?? [])], this.services);
    };
    addEventListener("drop", drop, { capture: true });
    addEventListener("paste", ({ target, clipboardData }) => {
      const isTyping = target instanceof Element && target.closest("input, textarea, .editor");
      if (isTyping || !clipboardData || document.querySelector("dialog")) return;
      const text = clipboardData.getData("text/plain");
      if (clipboardData.files.length > 0) void openFiles([...clipboardData.files], this.services);
      else if (text.trim()) showImport(this.services, text);
    });
  }
}
