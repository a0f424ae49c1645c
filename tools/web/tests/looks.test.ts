// Goes through each state of the page, and holds it to axe's rules and to the width of the window.
// With SCREENSHOTS=folder it does so at both sizes in both colour schemes, and keeps a picture of each.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { CHECKOUT } from "../scripts/paths";
import { DESKTOP, fragmentOf, PHONE, type Tab } from "./harness";
import { CRASHER, PAGE } from "./programs";
import { site } from "./setup";

const FOLDER = process.env.SCREENSHOTS;

type Look = (state: string) => Promise<void>;

async function tour(tab: Tab, look: Look, isPhone: boolean): Promise<void> {
  const view = async (name: string): Promise<void> => {
    if (isPhone) await tab.page.locator(".tabs").getByText(name).click();
  };
  const dialog = async (button: string, text: string): Promise<void> => {
    await tab.click(button);
    await tab.sees(text, "dialog");
    await look(button);
    await tab.click("Close");
  };
  await tab.status("Running");
  await tab.click("Pause");
  await look("machine");
  await dialog("Welcome", "Hyperchess");
  await dialog("Download", "Include");
  await dialog("Share", "Copy");
  await dialog("Play to my machine", "0:00 of");
  await dialog("Help", "BREAK");
  await tab.paste(PAGE);
  await tab.sees("quot", ".changes");
  await look("import");
  await tab.click("Close");

  await view("Code");
  await dialog("Rename this file", "Name");
  await dialog("Delete this file", "gone for good");
  await tab.clickMargin(25);
  await tab.sees("LET x", ".cm-stopped");
  await look("breakpoint");
  await view("Machine");
  if (isPhone) await look("debugger");
  await view("Code");
  await tab.rewrite('10 PRINT "HELLO\n20 GO TO @nowhere\n30 PRI');
  await tab.editor.press("N");
  await tab.sees("main.bas:3", ".problems");
  await look("errors");

  site.zxforge("build", join(CHECKOUT, "tapes", "isolation.toml"), "-o", "isolation.tzx");
  await tab.drop("isolation.tzx", site.read("isolation.tzx"));
  await tab.status(/ZX81.*Running/);
  await tab.sees("ISOLATION", ".media-view");
  await look("tape");
  await dialog("List", "RAND");
  await view("Machine");
  if (isPhone) await look("zx81");

  await tab.page.goto(tab.url + (await fragmentOf(CRASHER)));
  await tab.status("Crashed");
  await look("crash");
  await tab.openProject("Hyperchess");
  await tab.status(/2068.*Running/);
  await look("hyperchess");

  await tab.click("Download");
  await tab.page.getByLabel(/Include the .* ROM/).check();
  const exported = site.write("hyperchess.html", await tab.download("hyperchess.html"));
  await tab.page.goto(pathToFileURL(exported).href);
  await tab.page.locator(".keyboard").waitFor();
  await look("player");
}

for (const [size, device, usualScheme] of [
  ["desktop", DESKTOP, "light"],
  ["phone", PHONE, "dark"],
] as const) {
  const lookAt =
    (tab: Tab): Look =>
    async (state) => {
      if (!(await tab.page.evaluate("'axe' in globalThis"))) await tab.page.evaluate(axe.source);
      for (const colorScheme of FOLDER ? (["light", "dark"] as const) : [usualScheme]) {
        await tab.page.emulateMedia({ colorScheme });
        const name = `${size}-${colorScheme}-${state.toLowerCase().replaceAll(" ", "-")}`;
        if (FOLDER) await tab.page.screenshot({ path: join(FOLDER, `${name}.png`) });
      }
      const rules =
        "axe.run({ runOnly: ['wcag2a', 'wcag2aa'], resultTypes: ['violations'], preload: false })";
      const { violations } = await tab.page.evaluate<axe.AxeResults>(rules);
      faults.push(
        ...violations.flatMap(({ id, nodes }) =>
          nodes.map((it) => `${state}: ${id} ${it.target.join()}`),
        ),
      );
      const tooWide = await tab.page.evaluate(() =>
        [...document.querySelectorAll("html, dialog, .machine-pane, .media")]
          .filter((it) => it.scrollWidth > it.clientWidth)
          .map((it) => it.className || it.tagName),
      );
      faults.push(...tooWide.map((it) => `${state}: ${it} is too wide`));
    };
  const faults: string[] = [];

  test(`each state fits a ${size}, and is accessible`, async () => {
    await site.visit(device, (tab) => tour(tab, lookAt(tab), size === "phone"));
    const before = 'indexedDB.open = () => { throw new Error("the store is blocked") }';
    await site.visit({ ...device, isPublished: true, before }, async (tab) => {
      await tab.sees("needs its ROM");
      await tab.drop("sprites.bin", new Uint8Array(8));
      await tab.sees("has not saved");
      await lookAt(tab)("no rom or store");
    });
    assert.deepEqual(faults, []);
  });
}
