// A browser, the built site in a folder of a server, and the program to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from "playwright-core";
import { toFragment } from "../page/project/link";
import { encode } from "../page/project/project";
import { ZXFORGE } from "../scripts/paths";
import { serve, usersRoms } from "../scripts/server";

const PATIENCE_MS = 45_000;
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const ROMS = usersRoms();

/** Red, green and blue of the machine's colours. */
export const COLOURS = { blue: "0,0,215", red: "215,0,0", green: "0,215,0", yellow: "215,215,0" };
export type Colour = keyof typeof COLOURS;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found =
    process.env.CHROMIUM ??
    names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  assert(found, "there is no chromium on the PATH: install it, or name it in CHROMIUM");
  return found;
}

export interface Visit extends BrowserContextOptions {
  /** The files of a project to open by its link. The first is the main one. */
  files?: Record<string, string>;
  fragment?: string;
  /** Visits a copy of the site that has no ROMs. */
  isPublished?: boolean;
  /** Visits a copy that is somewhere else. */
  url?: string;
  /** A script to run before the page's own. */
  before?: string;
}

export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "zxforge-web-"));

  private constructor(
    private readonly browser: Browser,
    private readonly servers: Record<"own" | "published", Awaited<ReturnType<typeof serve>>>,
  ) {}

  static async start(): Promise<Site> {
    const own = await serve(0, "/some/folder/", ROMS);
    const published = await serve(0, "/", new Map());
    return new Site(await chromium.launch({ executablePath: findChromium() }), { own, published });
  }

  async stop(): Promise<void> {
    await this.browser.close();
    for (const { server } of Object.values(this.servers)) server.close().closeAllConnections();
    rmSync(this.folder, { recursive: true });
  }

  /** As a new user. It fails if the page throws, breaks its policy or asks another origin. */
  async visit(visit: Visit, use: (tab: Tab) => Promise<void>): Promise<void> {
    const { files, fragment, isPublished, before, url: elsewhere, ...options } = visit;
    const url = elsewhere ?? this.servers[isPublished ? "published" : "own"].url;
    const context = await this.browser.newContext({
      ...DESKTOP,
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    context.on("weberror", (it) => faults.push(String(it.error().stack)));
    context.on("console", (it) => {
      // Chromium's own editing tries an inline style when a selection is typed over.
      const isOwnEditing = it.text().includes("inline style") && !it.location().url.endsWith(".js");
      if (it.text().includes("Content Security Policy") && !isOwnEditing) faults.push(it.text());
    });
    context.on("request", (it) => {
      if (!it.url().startsWith(url) && !/^(blob|data|file):/.test(it.url())) faults.push(it.url());
    });
    // tsx names each function by calling this, in those that are sent to the page too.
    await context.addInitScript(`globalThis.__name = (it) => it; ${before ?? ""}`);
    try {
      const tab = new Tab(await context.newPage(), context, url);
      await tab.page.goto(url + (files ? await fragmentOf(files) : (fragment ?? "")));
      await use(tab);
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  }

  write(name: string, contents: string | Uint8Array): string {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
    return path;
  }

  read(name: string): Buffer {
    return readFileSync(join(this.folder, name));
  }

  zxforge(...words: string[]): string {
    return execFileSync(ZXFORGE, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }
}

export function fragmentOf(texts: Record<string, string>, name = "Test"): Promise<string> {
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, encode(text)]));
  return toFragment({ name, main: Object.keys(texts)[0] ?? "", files });
}

/** The page, in a user's terms. */
export class Tab {
  constructor(
    readonly page: Page,
    readonly context: BrowserContext,
    readonly url: string,
  ) {}

  get editor(): Locator {
    return this.page.locator(".cm-content");
  }

  get dialog(): Locator {
    return this.page.locator("dialog[open]").last();
  }

  async another(address = this.url): Promise<Tab> {
    const tab = new Tab(await this.context.newPage(), this.context, this.url);
    await tab.page.goto(address);
    return tab;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  async click(name: string | RegExp): Promise<void> {
    await this.button(name).click();
  }

  async sees(text: string | RegExp, where = "body"): Promise<void> {
    await this.page.locator(where).filter({ hasText: text }).first().waitFor();
  }

  async status(text: string | RegExp): Promise<void> {
    await this.sees(text, ".status");
  }

  async border(colour: Colour): Promise<void> {
    await this.page.waitForFunction((wanted) => {
      const pixel = document.querySelector("canvas")?.getContext("2d")?.getImageData(4, 4, 1, 1);
      return pixel?.data.slice(0, 3).join() === wanted;
    }, COLOURS[colour]);
  }

  async openProject(name: string | RegExp): Promise<void> {
    await this.page.locator("header .project").click();
    await this.dialog
      .locator(".card")
      .filter({ has: this.page.getByText(name, { exact: true }) })
      .click();
  }

  async showFile(path: string): Promise<void> {
    const chooser = this.page.getByLabel("File", { exact: true });
    if (await chooser.isVisible()) await chooser.selectOption(path);
    else await this.page.locator(".file-list").getByTitle(path, { exact: true }).click();
    await this.page.locator(`.cm-content[aria-label="${path}"]`).waitFor();
  }

  async rewrite(text: string): Promise<void> {
    await this.editor.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async clickMargin(line: number): Promise<void> {
    await this.page
      .locator(".cm-lineNumbers")
      .getByText(String(line), { exact: true })
      .filter({ visible: true })
      .click();
  }

  async choose(button: string, ...paths: string[]): Promise<void> {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.click(button),
    ]);
    await chooser.setFiles(paths);
  }

  async drop(name: string, contents: Uint8Array): Promise<void> {
    await this.page.locator("header").waitFor();
    await this.page.evaluate(
      ({ name, bytes }) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, bytes: [...contents] },
    );
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** By its name in the Download dialog. */
  async download(name: string): Promise<Buffer> {
    if ((await this.dialog.count()) === 0)
      await this.page.locator("header").getByText("Download").click();
    const card = this.dialog.getByText(name, { exact: true });
    const [download] = await Promise.all([this.page.waitForEvent("download"), card.click()]);
    return readFileSync(await download.path());
  }
}
