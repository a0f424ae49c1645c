// What a user does in the editor's window.

/// <reference lib="dom" />

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { SCREENSHOTS } from "../paths";

const PATIENCE_MS = 60_000;

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Looks again until it gets the value. */
export async function until<T>(look: () => T | Promise<T>, wanted: T): Promise<void> {
  const end = Date.now() + PATIENCE_MS;
  while ((await look()) !== wanted && Date.now() < end) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  assert.equal(await look(), wanted);
}

export class Workbench {
  /** What the page has asked of any other host. */
  readonly strayRequests: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      // A panel's files have addresses of this kind, and its service worker answers them.
      const isLocal = hostname === "127.0.0.1" || hostname.includes(".vscode-resource.");
      if (protocol.startsWith("http") && !isLocal) this.strayRequests.push(request.url());
    });
  }

  find(selector: string, hasText?: string | RegExp): Locator {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  async see(selector: string, text?: string | RegExp): Promise<void> {
    await this.find(selector, text).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async command(title: string): Promise<void> {
    await this.press("F1");
    await this.find(".quick-input-box input").fill(`>${title}`);
    await this.find(".quick-input-list .label-name", new RegExp(`^${title}$`)).click();
  }

  async open(file: string): Promise<void> {
    await this.press("F1");
    await this.find(".quick-input-box input").fill(file);
    await this.find(".quick-input-list .label-name", file).click();
    await this.see(`.monaco-editor.focused[data-uri$="/${file}"]`);
  }

  /** Puts the cursor in that text, in the editor that has the focus. */
  async click(text: string): Promise<void> {
    await this.find(".monaco-editor.focused .view-line span span", text).click();
  }

  async cursorIsAt(file: string, line: number): Promise<void> {
    await this.see(".tab.active", file);
    await this.see(".statusbar-item", `Ln ${line},`);
  }

  async isStoppedAt(file: string, line: number): Promise<void> {
    await this.see(".debug-call-stack .stack-frame", new RegExp(`${file}\\s*${line}:`));
  }

  inScreen(selector: string): Locator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame").locator(selector);
  }

  /** The red, green and blue of a pixel in the screen's panel. */
  colourAt(x: number, y: number): Promise<string> {
    const read = (canvas: HTMLCanvasElement, at: { x: number; y: number }) =>
      canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data.slice(0, 3).join() ?? "";
    return this.inScreen("canvas").evaluate(read, { x, y });
  }

  async photograph(name: string): Promise<void> {
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`) });
  }
}
