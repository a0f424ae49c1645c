import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { RECIPE, Session, THREAD, temporary } from "./session.js";

const WITH_SCREEN = { screen: true, headless: false };
const [RED, GREEN, WHITE] = ["d70000", "00d700", "d7d7d7"];
const [BORDER, FIRST_PIXEL] = [[0, 0], [32, 24]];

async function nextScreen(session, settings) {
  const [{ body }] = await Promise.all([
    session.waitForEvent("zxforge/screen"),
    session.send("zxforge/nextScreen", settings),
  ]);
  const { width, height, data } = PNG.sync.read(Buffer.from(body.png, "base64"));
  const colour = ([x, y]) => data.subarray(4 * (y * width + x)).toString("hex", 0, 3);
  return { ...body, width, height, colour };
}

async function screenWithBorder(session, colour) {
  for (;;) {
    const screen = await nextScreen(session);
    if (screen.colour(BORDER) === colour) return screen;
  }
}

/** A running machine goes on for a frame after each ordinary request. */
async function runAWhile(session) {
  for (let frame = 0; frame < 25; frame++) await session.threadsRequest();
}

const tap = (code, text) => [{ code, text, down: true }, { code, down: false }];

test("a stopped machine's screen follows steps both ways, and changes to memory", async (t) => {
  const program = temporary(t, "a.bas", "10 BORDER 2\n20 BORDER 4\n30 STOP\n");
  const session = await Session.of(t);
  await session.begin({ program, machine: "zx48", stopOnEntry: true, ...WITH_SCREEN });
  const first = await nextScreen(session);
  assert.deepEqual(
    [first.width, first.height, first.machine, first.running, first.colour(BORDER)],
    [320, 240, "48K Spectrum", false, WHITE],
  );
  for (const [command, colour] of [["next", RED], ["next", GREEN], ["stepBack", RED]]) {
    await session.move(command);
    assert.equal((await nextScreen(session)).colour(BORDER), colour);
  }
  await session.ask("writeMemory", { memoryReference: "0x5800", data: btoa("\x20") });
  assert.equal((await nextScreen(session)).colour(FIRST_PIXEL), GREEN);
});

test("a picture is sent only when it is asked for and is new, or is wanted afresh", async (t) => {
  const program = temporary(t, "a.bas", "10 BORDER 2\n20 STOP\n");
  const session = await Session.of(t);
  let pictures = 0;
  session.on("zxforge/screen", () => pictures++);
  await session.begin({ program, machine: "zx48", stopOnEntry: true, ...WITH_SCREEN });
  await session.move("next");
  assert.equal(pictures, 0);
  const { png } = await nextScreen(session);
  await session.send("zxforge/nextScreen");
  await session.frames();
  await session.frames();
  assert.equal(pictures, 1);
  assert.equal((await nextScreen(session, { afresh: true })).png, png);
});

test("keys type at a running program on each kind of keyboard", async (t) => {
  for (const machine of ["zx48", "zx81", "ts2068"]) {
    const program = temporary(t, "a.bas", "10 INPUT A$\n20 STOP\n");
    const session = await Session.of(t);
    await session.begin({ program, machine, stopOnEntry: true, ...WITH_SCREEN });
    await session.breakAt(program, { line: 2 });
    await session.send("zxforge/keys", { keys: tap("KeyZ", "z") });
    const stopped = session.waitForEvent("stopped");
    await session.continueRequest(THREAD);
    await runAWhile(session);
    const keys = [
      ...tap("KeyA", "A"),
      ...tap("Equal", "+"),
      ...tap("KeyX", "x"),
      ...tap("Backspace"),
      ...tap("Digit7", "7"),
      ...tap("Enter"),
    ];
    await session.send("zxforge/keys", { keys });
    await stopped;
    assert.equal(await session.value("a$"), '"A+7"', machine);
  }
});

test("a key stays down until it comes up, or all are released", async (t) => {
  const program = temporary(t, "a.bas", '10 BORDER 2+2*(INKEY$="q")\n20 GO TO 10\n');
  const session = await Session.of(t);
  await session.begin({ program, machine: "zx48", stopOnEntry: true, ...WITH_SCREEN });
  await session.continueRequest(THREAD);
  const [down, up] = tap("KeyQ", "q");
  for (const [command, settings] of [["zxforge/keys", { keys: [up] }], ["zxforge/releaseKeys"]]) {
    assert.ok((await screenWithBorder(session, RED)).running);
    await session.send("zxforge/keys", { keys: [down] });
    await screenWithBorder(session, GREEN);
    await runAWhile(session);
    assert.equal((await nextScreen(session, { afresh: true })).colour(BORDER), GREEN);
    await session.send(command, settings);
  }
  await screenWithBorder(session, RED);
});

test("the machine is held to its true speed, unless it is fast-forwarded", async (t) => {
  const program = temporary(t, "a.bas", "10 PAUSE 50\n20 PAUSE 6000\n30 STOP\n");
  const session = await Session.of(t);
  await session.begin({ program, machine: "zx48", stopOnEntry: true, ...WITH_SCREEN });
  const start = performance.now();
  await session.move("next");
  assert.ok(performance.now() - start > 700);
  // At its true speed, this would outlast the session's patience.
  await session.send("zxforge/fastForward", { on: true });
  assert.equal(await session.move("next"), "step at a.bas:3");
});

test("the end of the program leaves its screen to be looked at", async (t) => {
  const program = temporary(t, "a.bas", "10 BORDER 2\n");
  const session = await Session.of(t);
  assert.equal((await session.begin({ program, machine: "zx48", ...WITH_SCREEN })).reason, "pause");
  assert.equal((await nextScreen(session)).colour(BORDER), RED);
});

test("the screen's requests are refused without one, or with bad arguments", async (t) => {
  const without = await Session.of(t);
  await assert.rejects(without.send("zxforge/nextScreen"), /no program has been launched/);
  await without.begin({ stopOnEntry: true });
  await assert.rejects(without.send("zxforge/nextScreen"), /did not ask for the `screen`/);

  const session = await Session.of(t);
  await session.begin({ program: RECIPE, stopOnEntry: true, ...WITH_SCREEN });
  for (const [command, settings, error] of [
    ["zxforge/keys", { keys: [{ code: "KeyA" }] }, /missing field `down`/],
    ["zxforge/keys", { keys: tap("KeyA", "many") }, /bad arguments/],
    ["zxforge/fastForward", {}, /missing field `on`/],
    ["zxforge/juggle", {}, /there is no request `zxforge\/juggle`/],
  ]) {
    await assert.rejects(session.send(command, settings), error);
  }
});
