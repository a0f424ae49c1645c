// What comes in, and what goes out. The program is the judge of each byte.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync, zipSync } from "fflate";
import { PACKED_ENGINE } from "../page/engine/protocol";
import { forThePage } from "../page/ui/wording";
import { CHECKOUT, DIST } from "../scripts/paths";
import { ROMS, type Tab } from "./harness";
import { basic, PAGE, painter, withCode } from "./programs";
import { site } from "./setup";

function assertSame(ours: Uint8Array, name: string): void {
  assert(site.read(name).equals(ours), `${name} differs from the program's`);
}

function unzip(zip: Uint8Array, folder: string): void {
  for (const [name, contents] of Object.entries(unzipSync(zip)))
    site.write(join(folder, name), contents);
}

/** Of a program whose border is green. */
function imageOf(name: string): Uint8Array {
  const files = basic(
    "#autostart 10\n10 BORDER 4: GO TO 10\n",
    name.endsWith(".dck") ? "ts2068" : "zx48",
  );
  for (const [path, text] of Object.entries(files)) site.write(`green/${path}`, text);
  site.zxforge("build", "green/game.toml", "-o", name);
  return site.read(name);
}

for (const [game, kinds] of [
  ["Hyperchess", ["tap", "tzx"]],
  ["Isolation", ["p", "tzx", "wav"]],
] as const) {
  test(`with no ROM, ${game}'s images and its zip are what the checkout builds`, () =>
    site.visit({ isPublished: true }, async (tab) => {
      const name = game.toLowerCase();
      await tab.openProject(game);
      await tab.sees(game, "header .project");
      unzip(await tab.download(`${name}.zip`), name);
      site.zxforge("build", name);
      for (const file of kinds.map((kind) => `${name}.${kind}`)) {
        site.zxforge("build", join(CHECKOUT, "tapes", `${name}.toml`), "-o", file);
        assertSame(await tab.download(file), file);
        assertSame(site.read(`${name}/tapes/${file}`), file);
      }
    }));
}

test("every image that is offered is the program's", () =>
  site.visit({ isPublished: true }, async (tab) => {
    await tab.openProject("TS2068");
    await tab.sees("TS2068", "header .project");
    unzip(await tab.download("hello-ts2068.zip"), "starter");
    const cards = tab.dialog.locator(".cards strong");
    await cards.first().waitFor();
    const names = await cards.allTextContents();
    for (const kind of ["tap", "tzx", "wav", "dck"]) assert(names.includes(`hello.${kind}`), kind);
    for (const name of names) {
      site.zxforge("build", "starter/hello.toml", "-o", name);
      assertSame(await tab.download(name), name);
    }
  }));

test("the switch compiles the BASIC, in the machine and in the zip", () => {
  // Blue if the loop took less than a fifth of the interpreter's time.
  const timed =
    "10 POKE 23672,0: FOR i=1 TO 300: POKE 16384,i>9: NEXT i\n20 BORDER 1+(PEEK 23672>12)\n30 GO TO 30\n";
  return site.visit({ files: basic(timed) }, async (tab) => {
    await tab.border("red");
    await tab.page.getByLabel("Compile BASIC").click();
    await tab.border("blue");
    unzip(await tab.download("test.zip"), "compiled");
    site.zxforge("build", "compiled");
    assertSame(await tab.download("game.tap"), "compiled/game.tap");
    await tab.click("Close");
    await tab.page.getByLabel("Compile BASIC").click();
    await tab.border("red");
    unzip(await tab.download("test.zip"), "plain");
    assert.equal(site.read("plain/game.toml").toString(), basic("")["game.toml"]);
  });
});

test("a pasted page is imported, with its changes shown", () =>
  site.visit({}, async (tab) => {
    await tab.status("Running");
    await tab.paste(PAGE);
    await tab.sees(/quot/, ".changes");
    site.write("page.txt", PAGE);
    assert.equal(
      await tab.page.getByLabel("Its listing").inputValue(),
      site.zxforge("import", "page.txt"),
    );
    await tab.click("Open in the editor");
    await tab.border("green");
  }));

test("an import says if its listing will not run, and opens it to be mended", () =>
  site.visit({ isPublished: true }, async (tab) => {
    await tab.status("no ROM");
    await tab.paste(PAGE.replace("BORDER 4", "BORDER 4+"));
    await tab.sees("will not run", "dialog");
    await tab.sees("line 10 needs mending", ".changes");
    await tab.page.getByLabel("The page").fill(PAGE);
    await tab.dialog.getByText("will not run").waitFor({ state: "hidden" });
    await tab.page.getByLabel("The page").fill(PAGE.replace("BORDER 4", "BORDER 4+"));
    await tab.sees("will not run", "dialog");
    await tab.click("Open in the editor");
    await tab.sees("listing.bas", ".problems .error");
  }));

test("a zip that the page could not open again says so, and is still whole", () =>
  site.visit({ files: basic("10 REM\n"), isPublished: true }, async (tab) => {
    const long = new Uint8Array((16 << 20) + 1);
    await tab.status("no ROM");
    await tab.download("test.zip");
    await tab.sees("Include", "dialog");
    assert.equal(await tab.dialog.getByText("too much").filter({ visible: true }).count(), 0);
    await tab.click("Close");
    await tab.click("New file");
    await tab.choose("Add from this device…", site.write("long.bin", long));
    await tab.sees("Added long.bin");
    const zip = await tab.download("test.zip");
    await tab.sees(/a file of more than 16 MiB, which is too much/, "dialog");
    assert.equal(unzipSync(zip)["long.bin"]?.length, long.length);
  }));

test("a tape is shown block by block, listed, and unpacked to the same bytes", () =>
  site.visit({}, async (tab) => {
    await tab.status("Running");
    await tab.drop("green.tap", imageOf("green.tap"));
    await tab.sees(/program "main".*ok/, "tbody tr");
    assert.equal(await tab.page.locator("tbody tr").count(), 2);
    await tab.border("green");
    await tab.page.getByLabel("Machine to run it on").selectOption("ts2068");
    await tab.status(/2068.*Running/);
    await tab.page.getByLabel("Machine to run it on").selectOption("");
    await tab.status(/48K.*Running/);
    await tab.click("List");
    assert.equal(
      await tab.dialog.locator(".listing").textContent(),
      site.zxforge("list", "green.tap"),
    );
    await tab.click("Close");
    await tab.click("Unpack into the editor");
    await tab.sees("BORDER 4", ".cm-content");
    assertSame(await tab.download("green.tap"), "green.tap");
  }));

test("a snapshot, a cartridge, a recording and a zip each run", () =>
  site.visit({}, async (tab) => {
    await tab.status("Running");
    const zip = zipSync({
      "games/inner.tzx": imageOf("inner.tzx"),
      "notes.txt": new Uint8Array(1).fill(65),
    });
    const files = ["a.z80", "b.dck", "c.wav"].map((name) => [name, imageOf(name)] as const);
    for (const [name, contents] of [...files, ["d.zip", zip] as const]) {
      await tab.choose("Open", site.write(name, contents));
      await tab.sees(name === "d.zip" ? "inner.tzx" : name, ".media-view h2");
      await tab.page.locator(".media-view").locator("table, pre").waitFor();
      await tab.border("green");
    }
  }));

test("a damaged tape or zip is explained", () =>
  site.visit({}, async (tab) => {
    await tab.status("Running");
    await tab.drop("cut.tap", imageOf("whole.tap").subarray(0, 30));
    await tab.sees("cut.tap", ".media-view .error");
    await tab.drop("cut.zip", zipSync({ "a.bas": new Uint8Array(500) }).subarray(0, 40));
    await tab.sees("cut.zip", "dialog .error");
  }));

test("the tape is played as the program writes it, either way up", () =>
  site.visit(
    {
      isPublished: true,
      files: basic("10 PRINT 1\n", "zx81"),
      before:
        "const make = URL.createObjectURL; URL.createObjectURL = (it) => make(globalThis.blob = it)",
    },
    async (tab) => {
      const sound = async (): Promise<Buffer> => {
        const read =
          "new Promise((done) => Object.assign(new FileReader(), { onload() { done(this.result) } }).readAsDataURL(blob))";
        return Buffer.from((await tab.page.evaluate<string>(read)).split(",")[1] ?? "", "base64");
      };
      await tab.status("no ROM");
      for (const [path, text] of Object.entries(basic("10 PRINT 1\n", "zx81")))
        site.write(`ear/${path}`, text);
      site.zxforge("build", "ear", "-o", "upright.wav");
      site.write("ear/game.toml", `${site.read("ear/game.toml").toString()}[wav]\ninvert = true\n`);
      site.zxforge("build", "ear", "-o", "inverted.wav");

      await tab.click("Play to my machine");
      await tab.sees(/LOAD.*SHIFT.*NEW LINE/, "dialog");
      assertSame(await sound(), "upright.wav");
      await tab.click("Play the tape");
      await tab.sees(/^(0:0[1-9] of|Finished)/, ".time");
      await tab.page.getByLabel("Invert the polarity").click();
      assertSame(await sound(), "inverted.wav");
    },
  ));

test("an export plays from a file, and has a ROM only if it is asked to", () => {
  const files = { ...withCode(painter(4)), "notes.txt": "</script><script>throw 1</script>" };
  return site.visit({ files }, async (tab) => {
    const rom = ROMS.get("48.rom") ?? "";
    const play = async (name: string, hasRom: boolean): Promise<Tab> => {
      const page = await tab.download("test.html");
      assert.equal(page.includes(readFileSync(rom).toString("base64")), hasRom);
      return tab.another(pathToFileURL(site.write(name, page)).href);
    };
    await tab.border("green");
    await tab.click("Pause");
    const bare = await play("bare.html", false);
    await bare.sees("needs its ROM");
    await bare.click("Licences");
    await bare.sees(/zxforge \(MIT OR.*Permission is hereby granted.*crates\.io/s, "dialog");
    await bare.page.close();
    await tab.page.getByLabel(/Include the .* ROM/).check();
    await (await play("whole.html", true)).border("green");
    const asking = await tab.another(pathToFileURL(join(site.folder, "bare.html")).href);
    await asking.choose("Choose a ROM file…", rom);
    await asking.border("green");
  });
});

async function pathsIn(tab: Tab): Promise<string[]> {
  return Object.keys(unzipSync(await tab.download("test.zip"))).sort();
}

test("of several files that do not run, none is lost", () =>
  site.visit({ files: basic("10 REM\n"), isPublished: true }, async (tab) => {
    await tab.status("no ROM");
    const bytes = new Uint8Array(8);
    await tab.choose("Open", site.write("a.txt", PAGE), site.write("b.bin", bytes));
    await tab.sees("Added a.txt, b.bin");
    await tab.choose("Open", site.write("odd.rom", bytes), site.write("c.bin", bytes));
    await tab.sees("not a known ROM", "dialog");
    await tab.click("OK");
    assert.deepEqual(await pathsIn(tab), ["a.txt", "b.bin", "c.bin", "game.toml", "main.bas"]);
  }));

test("a ROM that is added by + runs the machine, and stays out of the project", () =>
  site.visit({ files: basic("10 BORDER 4\n"), isPublished: true }, async (tab) => {
    await tab.status("no ROM");
    await tab.click("New file");
    await tab.choose(
      "Add from this device…",
      ROMS.get("48.rom") ?? "",
      site.write("more.bas", "10 REM\n"),
    );
    await tab.sees("Added more.bas");
    await tab.border("green");
    assert.deepEqual(await pathsIn(tab), ["game.toml", "main.bas", "more.bas"]);
  }));

test("a file and a folder never have one name", () =>
  site.visit(
    { files: { ...basic("10 REM\n"), a: "", "c/d": "" }, isPublished: true },
    async (tab) => {
      await tab.status("no ROM");
      const bytes = new Uint8Array(8);
      await tab.drop("more.zip", zipSync({ "a/b.bin": bytes, c: bytes }));
      await tab.sees("Added");
      await tab.drop("both.zip", zipSync({ e: bytes, "e/f.bin": bytes }));
      await tab.sees("have the same name", "dialog");
      await tab.click("OK");
      assert.deepEqual(await pathsIn(tab), [
        "a",
        "a-2/b.bin",
        "c-2",
        "c/d",
        "game.toml",
        "main.bas",
      ]);
    },
  ));

test("closing a dialog stops its runaway build, so that another file can be shown", () => {
  const files = withCode(painter(1));
  // A worker that never answers stands for the longest of builds.
  const before = `const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (it) {
      if (!["offers", "make"].includes(it.request.job)) post.call(this, it);
    }`;
  return site.visit({ files, before, isPublished: true }, async (tab) => {
    for (const [button, path] of [
      ["Download", "code.asm"],
      ["Play to my machine", "main.bas"],
    ] as const) {
      await tab.click(button);
      await tab.click("Close");
      await tab.showFile(path);
    }
  });
});

test("a hint about notation names what the page has, and no option of the program", () =>
  site.visit({ files: basic('10 PRINT "#"\n', "zx80"), isPublished: true }, (tab) =>
    tab.sees(/#notation zxtext2p reads.*Import, with “# in a string is a space”/, ".problems"),
  ));

test("a message never names an option or a command as if the page had it", () => {
  const cases = [
    ["`--dialect pasmo` says so", '`dialect = "pasmo"` in the recipe says so'],
    ["`zxforge import PAGE -o PROGRAM.bas` takes it out", "Import takes it out"],
    ["`--keep-damaged` keeps it", "`--keep-damaged` (at a terminal) keeps it"],
    ["`zxforge disasm` lists it", "`zxforge disasm` (at a terminal) lists it"],
    ["`-1` and `--x` are the user's", "`-1` and `--x` are the user's"],
  ] as const;
  for (const [message, shown] of cases) assert.equal(forThePage(message), shown);
});

test("an engine that has come damaged is reported", () =>
  site.visit({}, async (tab) => {
    const whole = readFileSync(join(DIST, PACKED_ENGINE));
    await tab.page.route(`**/${PACKED_ENGINE}`, (it) =>
      it.fulfill({ body: whole.subarray(0, 99_999) }),
    );
    await tab.page.reload();
    await tab.sees("could not be unpacked", "dialog");
  }));
