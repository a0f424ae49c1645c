// Writing a program, running it, and playing it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, ROMS } from "./harness";
import { awaiting, basic, CALLER, CRASHER, painter, withCode } from "./programs";
import { site } from "./setup";

test("it opens on a running example, and each of the others runs", (t) =>
  site.visit({}, async (tab) => {
    await tab.status(/48K.*Running/);
    await tab.sees("HELLO, WORLD", ".cm-content");
    const machines = {
      Hyperchess: "2068",
      Isolation: "ZX81",
      ZX80: "ZX80",
      TS2068: "2068",
      TS1000: "1000",
      ZX81: "ZX81",
    };
    for (const [name, machine] of Object.entries(machines)) {
      await t.test(
        name,
        { skip: name === "ZX80" && !ROMS.has("zx80.rom") && "no ROM" },
        async () => {
          await tab.openProject(name);
          await tab.sees(name, "header .project");
          await tab.status(new RegExp(`${machine}.*Running`));
        },
      );
    }
  }));

test("code is patched in, BASIC is reloaded, and an error leaves the last build running", () =>
  site.visit({ files: withCode(painter(1)) }, async (tab) => {
    await tab.border("blue");
    await tab.showFile("code.asm");
    await tab.rewrite(painter(2));
    await tab.status("Patched 1 byte");
    await tab.border("red");

    await tab.rewrite(painter(2).replace("ret", "jp nowhere"));
    await tab.status("Running the last good build");
    await tab.sees(/nowhere.*code\.asm:4/, ".problems");
    await tab.rewrite(painter(2));

    await tab.showFile("main.bas");
    await tab.rewrite(CALLER.replace("RANDOMIZE USR @paint", "BORDER 4"));
    await tab.border("green");
    await tab.page.locator(".problems").waitFor({ state: "hidden" });
  }));

test("the editor has errors, hovers and completion", () =>
  site.visit({ files: withCode(painter(1)) }, async (tab) => {
    await tab.editor.getByText("@paint").hover();
    await tab.sees("40000", ".cm-hover");
    await tab.editor.press("Control+End");
    await tab.page.keyboard.type("50 PRINT @pa");
    await tab.sees("paint", ".cm-tooltip-autocomplete");
    await tab.sees("@pa", ".cm-lintRange-error");
    await tab.page.locator(".cm-tooltip-autocomplete").getByText("paint").click();
    await tab.sees(/^50 PRINT @paint$/, ".cm-line");
  }));

test("a source that runs away leaves the page alive, and the next edit is built", () =>
  site.visit({ files: withCode(painter(1)) }, async (tab) => {
    await tab.border("blue");
    await tab.showFile("code.asm");
    await tab.rewrite(`${painter(1)} rept 3000\n rept 3000\nx = 1\n endr\n endr\n`);
    await tab.click("Help");
    await tab.click("Close");
    await tab.rewrite(painter(4));
    await tab.border("green");
  }));

test("the real keyboard types, and Tab leaves the screen", () =>
  site.visit({ files: awaiting('"Hi, 2+2!"') }, async (tab) => {
    await tab.border("yellow");
    await tab.page.locator("canvas").focus();
    await tab.page.keyboard.type("Hi, 2+2!\n");
    await tab.border("green");
    await tab.page.keyboard.press("Tab");
    assert.equal(await tab.page.locator(":focus").getAttribute("aria-label"), "Pause");
  }));

test("a phone types on the screen's keys, which have each machine's legends", () =>
  site.visit({ ...PHONE, files: awaiting('"aB+"+CHR$ 175') }, async (tab) => {
    await tab.border("yellow");
    const [caps, symbol] = ["CAPS SHIFT", "SYMBOL SHIFT"];
    for (const key of ["A", caps, "B", symbol, "K", caps, symbol, "I", "ENTER"])
      await tab.button(key).tap();
    await tab.border("green");
    const legends = (key: string): Promise<string[]> =>
      tab.button(key).locator("span:not(.cap)").allTextContents();
    assert.deepEqual(await legends("P"), ["TAB", '"', "P", "PRINT", "©"]);
    await tab.openProject("TS2068");
    await tab.status(/2068.*Running/);
    assert.deepEqual(await legends("G"), ["ABS", "THEN", "G", "GO TO", "SOUND"]);
    await tab.openProject("ZX81");
    await tab.status(/ZX81.*Running/);
    assert.deepEqual(await legends("J"), ["VAL", "-", "J", "LOAD"]);
  }));

test("a gamepad is the joystick", () =>
  site.visit(
    {
      files: basic('10 BORDER 6-2*(INKEY$="8"): GO TO 10\n'),
      before: "navigator.getGamepads = () => [{ buttons: [], axes: [globalThis.tilt ?? 0, 0] }]",
    },
    async (tab) => {
      await tab.border("yellow");
      await tab.page.evaluate("tilt = 1");
      await tab.border("green");
    },
  ));

for (const isDebugging of [false, true])
  test(`a BEEP is heard at its pitch${isDebugging ? ", under the debugger" : ""}`, () =>
    site.visit(
      {
        files: basic("10 BEEP 10,9: GO TO 10\n"),
        before: `globalThis.heard = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (when) {
          globalThis.rate = this.buffer.sampleRate;
          if (heard.length < 2 * rate) for (const it of this.buffer.getChannelData(0)) heard.push(it);
          start.call(this, when);
        };`,
      },
      async (tab) => {
        await tab.status("Running");
        if (isDebugging) {
          await tab.click("Debug");
          await tab.status("Stopped");
          await tab.page.evaluate("heard.length = 0");
          await tab.click("Continue");
        }
        await tab.page.locator("canvas").click();
        await tab.page.waitForFunction(() => {
          const { heard, rate } = globalThis as unknown as { heard: number[]; rate: number };
          return heard.length >= 2 * rate;
        });
        const second = await tab.page.evaluate<number[]>("heard.slice(rate, 2 * rate)");
        const mean = second.reduce((sum, it) => sum + it) / second.length;
        const rises = second.filter((it, at) => it > mean && (second[at - 1] ?? it) <= mean).length;
        assert(Math.abs(rises - 440) < 6, `${rises} Hz`);
      },
    ));

test("a breakpoint stops BASIC, which steps into Z80 and back", () =>
  site.visit({ files: withCode(painter(2)) }, async (tab) => {
    const stoppedAt = (text: string): Promise<void> => tab.sees(text, ".cm-stopped");
    await tab.status("Running");
    await tab.clickMargin(3);
    await stoppedAt("USR @paint");
    await tab.sees(/^n1$/, ".variables div");
    await tab.click("Continue");
    await tab.sees(/^n2$/, ".variables div");
    await tab.click("Step into");
    await stoppedAt("ld a,2");
    await tab.page.keyboard.press("F10");
    await stoppedAt("out (254),a");
    await tab.sees(/^AF02/, ".registers div");
    await tab.click("Step back");
    await stoppedAt("ld a,2");
    await tab.click("Run back");
    await stoppedAt("USR @paint");
    await tab.click("Run back");
    await tab.sees(/^n1$/, ".variables div");
    await tab.click("Debug");
    await tab.status("Running");
  }));

test("the keys alone set a breakpoint, go on from it, and leave the editor", () =>
  site.visit({ files: withCode(painter(2)) }, async (tab) => {
    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await tab.page.keyboard.press(key);
    };
    await tab.status("Running");
    await tab.editor.focus();
    await press("ArrowDown", "F9");
    await tab.sees(/^n0$/, ".variables div");
    await press("F8");
    await tab.sees(/^n1$/, ".variables div");
    await press("Escape", "Tab");
    assert.equal(await tab.page.evaluate("document.activeElement.tagName"), "CANVAS");
  }));

test("a crash and an error report link to their lines", () =>
  site.visit({ files: CRASHER }, async (tab) => {
    await tab.status("Crashed");
    await tab.page.locator(".trouble").getByRole("button", { name: "code.asm:4" }).first().click();
    await tab.sees(/^\s*ret$/, ".cm-activeLine");
    await tab.showFile("main.bas");
    await tab.rewrite("10 LET a=0\n20 PRINT 1/a\n");
    await tab.sees(/Number too big.*main\.bas:2/s, ".trouble");
  }));
