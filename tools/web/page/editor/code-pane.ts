// The project's files, the one that is shown, and what is wrong with them.

import { addToProject } from "../dialogs/arrivals";
import type { EngineClient } from "../engine/client";
import type { Bytes, Line, Message } from "../engine/protocol";
import {
  baseName,
  encode,
  firstFile,
  isPlainPath,
  isTaken,
  type Project,
  withFile,
  withoutFile,
} from "../project/project";
import type { Services } from "../services";
import { askName, chooseFiles, confirmRemoval, tell } from "../ui/dialog";
import { fill, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { type GoTo, messageList } from "../ui/messages";
import { Editor } from "./editor";
import { mediaView } from "./media";

export class CodePane {
  readonly element: HTMLElement;
  readonly editor: Editor;
  onBreakpoints: () => void = () => undefined;
  private readonly list = h("nav", { class: "file-list", "aria-label": "Files" });
  private readonly chooser = h("select", { class: "file-chooser", "aria-label": "File" });
  private readonly title = h("span", { class: "file-title" });
  private readonly media = h("div", { class: "media", hidden: true });
  private readonly problems = h("section", {
    class: "problems",
    "aria-label": "Problems",
    hidden: true,
    tabindex: 0,
  });
  private path = "";
  /** What the editor or the media view has of that file. */
  private shown: Bytes | undefined;
  private listed = "";
  private fromBuild: Message[] = [];
  private fromAssistant: Message[] = [];

  constructor(
    private readonly services: Services,
    assistant: EngineClient,
    private readonly goTo: GoTo,
  ) {
    this.editor = new Editor({
      ask: (job, question) => {
        assistant.hurry();
        return assistant.ask(job, question, this.project.files);
      },
      found: (path, messages) => {
        if (path !== this.path) return;
        this.fromAssistant = messages;
        this.drawProblems();
      },
      edited: (path, text) => {
        const contents = encode(text);
        if (path === this.path) this.shown = contents;
        services.workspace.change(withFile(this.project, path, contents));
      },
      breakpointsChanged: () => {
        this.onBreakpoints();
      },
    });
    this.chooser.onchange = () => this.show(this.chooser.value);
    const bar = h(
      "div",
      { class: "file-bar" },
      this.title,
      this.chooser,
      iconButton("add", "New file", this.addFile.bind(this)),
      iconButton("rename", "Rename this file", this.renameFile.bind(this)),
      iconButton("remove", "Delete this file", this.removeFile.bind(this)),
    );
    const file = h("div", { class: "file" }, bar, this.editor.element, this.media, this.problems);
    this.element = h("section", { class: "code-pane", "aria-label": "Code" }, this.list, file);
  }

  private get project(): Project {
    return this.services.workspace.project;
  }

  opened(): void {
    this.editor.retain(() => false);
    [this.path, this.fromBuild] = ["", []];
    void this.show(firstFile(this.project));
  }

  changed(): void {
    const { files } = this.project;
    this.editor.retain((path) => files.has(path));
    void this.show(files.has(this.path) ? this.path : firstFile(this.project));
  }

  built(messages: Message[]): void {
    this.fromBuild = messages;
    this.drawProblems();
  }

  async reveal({ path, line }: Line, column: number, takesFocus: boolean): Promise<void> {
    if (!this.project.files.has(path)) return;
    await this.show(path);
    if (this.path === path) this.editor.reveal({ line, column }, takesFocus);
  }

  private async show(path: string): Promise<void> {
    const { files } = this.project;
    const contents = files.get(path);
    if (path !== this.path) [this.path, this.shown, this.fromAssistant] = [path, undefined, []];
    this.drawList();
    if (!contents || contents === this.shown) return;
    // The worker may be busy, and meanwhile a key would save the old text over the new.
    if (this.shown) this.editor.follow(path, new TextDecoder().decode(contents));
    this.element.ariaBusy = "true";
    const { value: view, messages } = await this.services.tools.ask("view", { path }, files);
    if (path !== this.path) return;
    this.element.ariaBusy = "false";
    if (contents !== this.project.files.get(path)) return;
    this.shown = contents;
    const isText = view !== null && "text" in view;
    [this.editor.element.hidden, this.media.hidden] = [!isText, isText];
    if (isText) this.editor.show(path, view);
    else if (view) fill(this.media, mediaView(path, contents, view, messages, this.services));
    else fill(this.media, messageList(messages));
    this.drawProblems();
  }

  private drawList(): void {
    const folderOf = (path: string): string => path.slice(0, -baseName(path).length);
    const paths = [...this.project.files.keys()].sort(
      (one, other) => folderOf(one).localeCompare(folderOf(other)) || one.localeCompare(other),
    );
    if (this.listed !== paths.join("\n")) {
      this.listed = paths.join("\n");
      const entries = paths.flatMap((path, index) => [
        folderOf(path) !== folderOf(paths[index - 1] ?? "") &&
          h("div", { class: "folder" }, folderOf(path)),
        h("button", { title: path, onclick: () => this.show(path) }, baseName(path)),
      ]);
      fill(this.list, h("div", { class: "caption" }, "Files"), ...entries);
      fill(this.chooser, ...paths.map((path) => h("option", { value: path }, path)));
    }
    this.title.textContent = this.chooser.value = this.path;
    for (const it of this.list.querySelectorAll("button"))
      it.ariaCurrent = String(it.title === this.path);
  }

  private drawProblems(): void {
    const key = ({ text, place }: Message): string => [place?.path, place?.from.line, text].join();
    const all = new Map([...this.fromBuild, ...this.fromAssistant].map((it) => [key(it), it]));
    this.problems.hidden = all.size === 0;
    fill(this.problems, messageList([...all.values()], this.goTo));
  }

  private refusalOf(path: string): string | undefined {
    if (!isPlainPath(path)) return "Use a name such as sprites.asm or levels/one.bin.";
    return isTaken(this.project.files, path) ? "That name is taken." : undefined;
  }

  private addFile(): void {
    const upload = (): void => {
      dialog.close();
      chooseFiles((files) => addToProject(files, this.services));
    };
    const take = (path: string): string | undefined => {
      const refusal = this.refusalOf(path);
      if (refusal) return refusal;
      this.services.workspace.change(withFile(this.project, path, encode("")));
      void this.show(path);
      return undefined;
    };
    const dialog = askName(
      ["New file", "Create"],
      "",
      take,
      h("button", { type: "button", onclick: upload }, "Add from this device…"),
    );
  }

  private renameFile(): void {
    const old = this.path;
    askName(["Rename file", "Rename"], old, (path) => {
      const [{ main, files }, refusal] = [this.project, this.refusalOf(path)];
      const contents = files.get(old);
      if (path === old || !contents) return undefined;
      if (refusal) return refusal;
      const renamed = withFile(withoutFile(this.project, old), path, contents);
      this.services.workspace.change({ ...renamed, main: main === old ? path : main });
      void this.show(path);
      return undefined;
    });
  }

  private removeFile(): void {
    const { path } = this;
    if (path === this.project.main) {
      tell(
        "This file is needed",
        h("p", {}, `${path} is the file that is run, so it cannot be deleted.`),
      );
      return;
    }
    confirmRemoval("Delete this file?", `${path} will be gone for good.`, () => {
      this.services.workspace.change(withoutFile(this.project, path));
    });
  }
}
