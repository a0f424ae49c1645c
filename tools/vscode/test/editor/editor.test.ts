// One sitting at the editor, on the project that `zxforge new` makes. Each part leaves a screenshot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { SCREENSHOTS, ZXFORGE } from "../paths";
import { CodeServer } from "./code-server";
import { launchChromium, until, Workbench } from "./workbench";

const [WHITE, BLACK] = ["215,215,215", "0,0,0"];
const home = mkdtempSync(join(tmpdir(), "zxforge-"));
const project = join(home, "hello world");
const endings: (() => Promise<void>)[] = [];
let editor: Workbench;
let isAstray = false;

function lineOf(file: string, text: string): number {
  return (
    1 +
    readFileSync(join(project, file), "utf8")
      .split("\n")
      .findIndex((it) => it.includes(text))
  );
}

/** These are all the folder's settings, so the languages are found with none of those from `new`. */
function setPath(path: string): void {
  writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify({ "zxforge.path": path }));
}

const row = (label: string) => `.test-explorer .monaco-list-row[aria-label^="${label}"]`;
const paper = () => editor.colourAt(160, 120);

function step(name: string, act: () => Promise<void>): void {
  test(name, async () => {
    assert.ok(!isAstray, "an earlier part failed, and this one goes on from it");
    isAstray = true;
    await act().finally(() => editor.photograph(name));
    isAstray = false;
  });
}

before(async () => {
  rmSync(SCREENSHOTS, { recursive: true, force: true });
  execFileSync(ZXFORGE, ["new", project, "-m", "ts2068"], { stdio: "pipe" });
  appendFileSync(join(project, "main.zxtest"), '\ntest "a key"\n    expect flips = 7\n');
  writeFileSync(join(project, "lone.bas"), "#machine zx81\n3 PRINT 1\n7 GOTO 3\n");
  setPath("bin/zxforge");
  const server = await CodeServer.start(join(home, "editor"));
  endings.unshift(server.stop);
  const browser = await launchChromium();
  endings.unshift(() => browser.close());
  editor = new Workbench(await browser.newPage({ viewport: { width: 1280, height: 720 } }));
  await editor.page.goto(`${server.address}/?folder=${encodeURIComponent(project)}`);
  await editor.see(".explorer-item", "main.bas");
});

after(async () => {
  for (const end of endings) await end();
  const logs = join(home, "editor/logs");
  if (existsSync(logs)) cpSync(logs, join(SCREENSHOTS, "logs"), { recursive: true });
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

step("it says what to do without zxforge", async () => {
  await editor.open("main.bas");
  await editor.see(".notification-toast", /"bin\/zxforge" was not found.*cargo install/);
  await editor.photograph("advice");
  await editor.find(".notification-toast .monaco-button", "How to Install").click();
  await editor.inScreen("code:has-text('zxforge roms fetch')").waitFor();
  await editor.find(".tab.active .codicon-close").click();
  setPath(ZXFORGE);
});

step("each file has its language", async () => {
  for (const [file, language] of [
    ["hellowor.toml", "zxforge recipe"],
    ["main.zxtest", "zxforge test script"],
    ["routines.asm", "Z80 assembly"],
    ["main.bas", "Sinclair BASIC"],
  ] as const) {
    await editor.open(file);
    await editor.see(".statusbar-item", language);
    await editor.see(".monaco-editor.focused .view-line span span:not(.mtk1)");
  }
});

step("an error is shown as it is typed", async () => {
  await editor.open("routines.asm");
  await editor.press("Control+End");
  await editor.page.keyboard.insertText(" rett");
  await editor.see(".squiggly-error");
  await editor.press("Escape", "F8");
  await editor.see(".marker-widget", "unknown instruction `rett`");
  await editor.photograph("error");
  await editor.press("Escape");
  await editor.command("File: Revert File");
  await editor.page.locator(".squiggly-error").waitFor({ state: "detached" });
});

step("a file that has never been saved is checked too", async () => {
  await editor.command("File: New Untitled Text File");
  await editor.command("Change Language Mode");
  await editor.find(".quick-input-box input").fill("zxbasic");
  await editor.find(".quick-input-list .label-name", "Sinclair BASIC").click();
  await editor.see(".statusbar-item", "Sinclair BASIC");
  await editor.page.keyboard.insertText("10 FOR r=1 TO 2: NEXT ");
  await editor.see(".squiggly-error");
  await editor.press("Control+Space");
  await editor.see(".suggest-widget .label-name", /^r$/);
  await editor.photograph("untitled");
  await editor.press("Escape");
  await editor.command("View: Revert and Close Editor");
});

step("a name in BASIC leads to its definition in Z80", async () => {
  await editor.open("main.bas");
  await editor.click("invert");
  await editor.press("F12");
  await editor.cursorIsAt("routines.asm", lineOf("routines.asm", "invert:"));
});

step("the BASIC is renumbered from the Command Palette", async () => {
  await editor.open("lone.bas");
  await editor.command("zxforge: Renumber the Lines in Tens");
  await editor.see(".view-line", /^20\sGOTO\s10$/);
});

step("a source with no recipe is saved and debugged by itself", async () => {
  await editor.click("GOTO");
  await editor.press("F9", "F5");
  await editor.isStoppedAt("lone.bas", 3);
  await editor.see(".debug-call-stack .stack-frame", "line 20");
  await editor.inScreen("p:text-is('ZX81: stopped.')").waitFor();
  await editor.photograph("zx81");
  await editor.find(".debug-toolbar .codicon-debug-stop").click();
  await editor.inScreen("p:text-is('No program is running.')").waitFor();
  await editor.find(".tab", "lone.bas").click();
});

step("F5 runs the recipe, and a key in the panel reaches a breakpoint", async () => {
  assert.ok(!existsSync(join(project, ".vscode/launch.json")));
  await editor.open("main.bas");
  await editor.click("GO TO");
  await editor.press("F9");
  await editor.see(".codicon-debug-breakpoint");
  await editor.press("F5");
  await editor.inScreen("p:text-is('TS2068: running.')").waitFor();
  await until(paper, WHITE);
  // "Press a key." ends in a full stop, and a key before it would be missed.
  await until(() => editor.colourAt(32 + 8 * 11 + 3, 24 + 8 * 2 + 6), BLACK);
  // To the editor, this would open a file.
  await editor.page.keyboard.press("Control+p", { delay: 200 });
  await editor.isStoppedAt("main.bas", lineOf("main.bas", "GO TO"));
  await until(paper, BLACK);
  await editor.see(".debug-variables .expression", /flips.*1 /);
  assert.ok(!(await editor.page.locator(".quick-input-widget").isVisible()));
});

step("stepping back undoes the screen, and a step in enters Z80", async () => {
  for (const text of ["flips+1", "USR"]) {
    await editor.find(".debug-toolbar .codicon-debug-step-back").click();
    await editor.isStoppedAt("main.bas", lineOf("main.bas", text));
  }
  await until(paper, WHITE);
  await editor.find(".debug-toolbar .codicon-debug-step-into").click();
  await editor.isStoppedAt("routines.asm", lineOf("routines.asm", "invert:"));
});

step("a panel that was closed comes back, and outlasts its session", async () => {
  await editor.find(".tab", "Screen:").click({ button: "middle" });
  await editor.page.locator("iframe.webview").waitFor({ state: "detached" });
  await editor.command("zxforge: Show the Screen");
  await editor.inScreen("p:text-is('TS2068: stopped.')").waitFor();
  await until(paper, WHITE);
  await editor.find(".debug-toolbar .codicon-debug-stop").click();
  await editor.inScreen("p:text-is('No program is running.')").waitFor();
});

step("Play passes breakpoints, in the panel since the editor is remote", async () => {
  await editor.command("zxforge: Play");
  await editor.inScreen("p:has-text('running')").filter({ hasText: "TS2068" }).waitFor();
  await editor.inScreen("canvas").click();
  for (const colour of [BLACK, WHITE]) {
    await until(async () => {
      if ((await paper()) === colour) return true;
      await editor.page.keyboard.press("Space", { delay: 100 });
      await editor.page.waitForTimeout(700);
      return false;
    }, true);
  }
  await editor.find(".debug-toolbar .codicon-debug-stop").click();
  await editor.find(".tab", "Screen:").click({ button: "middle" });
});

step("the build command and the build task each write the tape", async () => {
  const tape = join(project, "hellowor.tap");
  for (const title of ["zxforge: Build", "Tasks: Run Build Task"]) {
    rmSync(tape, { force: true });
    await editor.command(title);
    await until(() => existsSync(tape), true);
    await editor.see(".xterm-rows", /hellowor\.tap.*press any key/);
  }
});

step("the Test Explorer runs one test, and shows its failure at its line", async () => {
  await editor.open("main.zxtest");
  await editor.command("Testing: Focus on Test Explorer View");
  await editor.find(row("main.zxtest")).locator(".monaco-tl-twistie").click();
  await editor.find(row("a key (Not yet run)")).hover();
  await editor.find(`${row("a key (")} .codicon-testing-run-icon`).click();
  await editor.see(row("a key (Failed)"));
  await editor.see(row("a key inverts the screen (Not yet run)"));
  const note = await editor
    .find(".test-error-content-widget", /expected.*7.*actual.*0/)
    .boundingBox();
  const line = await editor.find(".view-line", /flips\s=\s7/).boundingBox();
  assert.ok(note && line && Math.abs(note.y - line.y) < line.height / 2);
});

step("all the tests run, with coverage", async () => {
  await editor.command("Test: Run All Tests with Coverage");
  await editor.see(row("a key inverts the screen (Passed)"));
  await editor.see(".test-coverage-list-item", /routines\.asm.*100/);
});

test("the page asked nothing of any other host", () => {
  assert.deepEqual(editor.strayRequests, []);
});
