// Nothing is lost, and nothing leaves.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { isLoopback } from "../page/project/link";
import { fromPortable } from "../page/project/portable";
import { DIST } from "../scripts/paths";
import { serve } from "../scripts/server";
import { fragmentOf, ROMS, type Tab } from "./harness";
import { basic } from "./programs";
import { site } from "./setup";

const BLUE = basic("10 BORDER 1\n");

async function saveText(tab: Tab, text: string): Promise<void> {
  await tab.rewrite(text);
  await tab.sees(/^Saved$/, ".saving");
}

test("work survives a reload, an example and someone's link", () =>
  site.visit({ files: BLUE }, async (tab) => {
    await tab.border("blue");
    await saveText(tab, "10 BORDER 4\n");
    await tab.page.reload();
    await tab.border("green");
    await tab.openProject("Isolation");
    await tab.status("ZX81");
    await tab.page.goto(tab.url + (await fragmentOf(basic("10 BORDER 2\n"), "Theirs")));
    await tab.border("red");
    await tab.openProject("Test");
    await tab.sees("BORDER 4", ".cm-content");
  }));

test("a second tab follows the first, even while its workers are busy", () =>
  site.visit({ files: BLUE, isPublished: true }, async (tab) => {
    await tab.sees("BORDER 1", ".cm-content");
    await saveText(tab, "10 REM first\n");
    const second = await tab.another();
    await second.sees("first", ".cm-content");
    await tab.page.evaluate("void (Worker.prototype.postMessage = () => {})");
    await saveText(second, "10 REM second\n");
    await tab.sees("second", ".cm-content");
  }));

test("when two tabs change a project at once, both versions are kept", () =>
  site.visit(
    { files: BLUE, isPublished: true, before: "BroadcastChannel.prototype.postMessage = () => {}" },
    async (tab) => {
      await tab.sees("BORDER 1", ".cm-content");
      await saveText(tab, "10 REM shared\n");
      const second = await tab.another();
      await second.sees("shared", ".cm-content");
      await saveText(second, "10 REM theirs\n");
      await saveText(tab, "10 REM ours\n");
      await tab.sees("Both are kept");
      await second.openProject("Test (copy)");
      await second.sees("ours", ".cm-content");
      await tab.openProject("Test");
      await tab.sees("theirs", ".cm-content");
    },
  ));

test("a refused store is reported, and the work can still be had", () =>
  site.visit(
    {
      files: BLUE,
      before: 'indexedDB.open = () => { throw new DOMException("denied", "SecurityError") }',
    },
    async (tab) => {
      await tab.border("blue");
      await tab.rewrite("10 BORDER 4\n");
      await tab.sees("has not saved your work: it refused (denied)");
      await tab.openProject("Isolation");
      await tab.status("ZX81");
      const [download] = await Promise.all([
        tab.page.waitForEvent("download"),
        tab.click("Download it as a zip"),
      ]);
      const files = unzipSync(readFileSync(await download.path()));
      assert.equal(new TextDecoder().decode(files["main.bas"]), "10 BORDER 4\n");
      await tab.openProject("Test");
      await tab.border("green");
    },
  ));

test("a store that cannot be read is not taken for an empty one", () =>
  site.visit(
    {
      isPublished: true,
      before: 'IDBObjectStore.prototype.getAll = () => { throw new Error("worn out") }',
    },
    async (tab) => {
      await tab.sees("cannot be read (worn out)", ".toasts");
      await tab.click("Welcome");
      await tab.sees("cannot be read (worn out)", "dialog");
    },
  ));

test("the browser is asked to keep its store, once there is work in it", () =>
  site.visit(
    {
      files: BLUE,
      isPublished: true,
      before:
        "globalThis.asked = 0; if (navigator.storage) navigator.storage.persist = async () => ++asked < 0",
    },
    async (tab) => {
      await tab.sees("BORDER 1", ".cm-content");
      assert.equal(await tab.page.evaluate("asked"), 0);
      await saveText(tab, "10 REM first\n");
      await saveText(tab, "10 REM second\n");
      assert.equal(await tab.page.evaluate("asked"), 1);
    },
  ));

test("a full store is reported", () =>
  site.visit({ files: BLUE, isPublished: true }, async (tab) => {
    const tools = await tab.context.newCDPSession(tab.page);
    await tools.send("Storage.overrideQuotaForOrigin", {
      origin: new URL(tab.url).origin,
      quotaSize: 1,
    });
    await tab.sees("BORDER 1", ".cm-content");
    await tab.rewrite("10 BORDER 4\n");
    await tab.sees("its store is full");
  }));

test("the first stored form is read, and a newer one is left alone", () =>
  site.visit({ isPublished: true }, async (tab) => {
    await tab.status("no ROM");
    await tab.page.evaluate(`new Promise((done) => {
      indexedDB.open("zxforge").onsuccess = ({ target }) => {
        const table = target.result.transaction("projects", "readwrite").objectStore("projects");
        const files = [["a.bas", new TextEncoder().encode("10 REM old")]];
        table.put({ version: 1, id: "1", revision: 1, saved: 1, name: "Old", main: "a.bas", files });
        table.put({ version: 2, id: "2", saved: 2, name: "New" }).transaction.oncomplete = () => done();
      };
    })`);
    await tab.openProject("Old");
    await tab.sees("REM old", ".cm-content");
    await tab.openProject("New");
    await tab.sees("saved by a newer zxforge", "dialog");
  }));

function link(json: string, version = 1): string {
  return `#v${version}.${gzipSync(json).toString("base64url")}`;
}

test("a shared link opens the same project", () =>
  site.visit({ isPublished: true }, async (tab) => {
    await tab.openProject("Hyperchess");
    await tab.sees("Hyperchess", "header .project");
    await tab.click("Share");
    await tab.sees("will not work on another", "dialog");
    const theirs = await tab.another(
      await tab.page.getByLabel("Link", { exact: true }).inputValue(),
    );
    await tab.click("Close");
    await theirs.sees("Hyperchess", "header .project");
    assert.deepEqual(
      unzipSync(await theirs.download("hyperchess.zip")),
      unzipSync(await tab.download("hyperchess.zip")),
    );
  }));

test("only a loopback link is said to stay on this computer", () => {
  for (const host of ["127.0.0.1:2068", "localhost", "[::1]"])
    assert(isLoopback(`http://${host}/`), host);
  for (const host of ["example.org", "localhost.example", "127.example"])
    assert(!isLoopback(`http://${host}/`), host);
});

test("a link of the first version opens, and a bad one says what is wrong", () => {
  const project = (path: string): string =>
    JSON.stringify({ name: "A", main: path, files: [{ path, text: "10 REM linked" }] });
  const good = link(project("a.bas"));
  return site.visit({ fragment: good, isPublished: true }, async (tab) => {
    await tab.sees("REM linked", ".cm-content");
    for (const [fragment, reason] of [
      [good.slice(0, -8), "damaged"],
      ["#v1.%%", "damaged"],
      [link("[]"), "holds no project"],
      [link(project("../a.bas")), "name that cannot be used"],
      [link(project(".git/config")), "name that cannot be used"],
      [link(project("C:a.bas")), "name that cannot be used"],
      [await fragmentOf({ a: "", "a/b": "" }), "have the same name"],
      [link(project("a.bas"), 2), "version 2"],
      [link(" ".repeat(17 << 20)), "limit of 16 MiB"],
    ] as const) {
      await tab.page.goto(tab.url + fragment);
      await tab.sees(reason, "dialog");
      await tab.click("OK");
    }
    await tab.sees("REM linked", ".cm-content");
  });
});

test("markup in names and sources stays text", async () => {
  const markup = "<img src=x id=planted>";
  const files = { [`${markup}.bas`]: `10 PRINT "${markup}"\n20 ${markup}\n` };
  await site.visit(
    { fragment: await fragmentOf(files, markup), isPublished: true },
    async (tab) => {
      await tab.sees(markup, ".problems");
      await tab.sees(markup, "header .project");
      assert.equal(await tab.page.locator("#planted").count(), 0);
    },
  );
});

test("a published copy has no ROM, asks for one once, and knows it by its hash", () =>
  site.visit({ files: BLUE, isPublished: true }, async (tab) => {
    const rom = readFileSync(ROMS.get("48.rom") ?? "");
    for (const file of readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((it) =>
      it.isFile(),
    )) {
      const contents = readFileSync(join(file.parentPath, file.name));
      // An example holds its binary files in base64.
      const inside = file.parentPath.endsWith("examples")
        ? fromPortable(JSON.parse(contents.toString())).files.values()
        : [];
      const all = Buffer.concat([contents, ...inside]);
      for (const path of ROMS.values())
        assert(!all.includes(readFileSync(path).subarray(0, 64)), file.name);
    }
    await tab.choose(
      "Choose a ROM file…",
      site.write("48.rom", Buffer.from(rom).fill(0, 100, 101)),
    );
    await tab.sees("not a known ROM", "dialog");
    await tab.click("OK");
    await tab.choose("Choose a ROM file…", site.write("any name.bin", rom));
    await tab.border("blue");
    await tab.page.reload();
    await tab.border("blue");
  }));

test("the server gives a ROM only to those who call it by a loopback name", async (t) => {
  const { server, url } = await serve(0, "/", ROMS);
  t.after(() => {
    server.close().closeAllConnections();
  });
  const statusFor = (host: string): Promise<number | undefined> =>
    new Promise((done, fail) => {
      get(`${url}roms/48.rom`, { headers: { host } }, (it) => {
        done(it.resume().statusCode);
      }).on("error", fail);
    });
  assert.equal(await statusFor("localhost:2068"), 200);
  assert.equal(await statusFor("localhost.example:2068"), 404);
});

test("after one visit it works offline", async () => {
  const copy = await serve(0, "/copy/", ROMS);
  copy.server.unref();
  await site.visit({ serviceWorkers: "allow", url: copy.url }, async (tab) => {
    await tab.status("Running");
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    copy.server.close().closeAllConnections();
    await tab.page.reload();
    await tab.openProject("Isolation");
    await tab.status(/ZX81.*Running/);
    assert((await tab.download("isolation.html")).length > 100_000);
  });
});
