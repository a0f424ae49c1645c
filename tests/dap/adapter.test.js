import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BASIC, CODE, RECIPE, Session, THREAD, ZXFORGE, temporary } from "./session.js";

test("the client's own breakpoint sequence stops in BASIC and in Z80", async (t) => {
  for (const location of [
    { path: BASIC, line: 6 },
    { path: CODE, line: 8 },
  ]) {
    const session = await Session.of(t);
    await session.hitBreakpoint({ program: RECIPE, headless: true }, location);
    assert.equal((await session.frames())[0].line, location.line);
  }
});

test("a compiled program is debugged by its lines", async (t) => {
  const session = await Session.of(t);
  await session.begin({ stopOnEntry: true, compile: true });
  await session.breakAt(BASIC, { line: 9 });
  assert.equal(await session.move("continue"), "breakpoint at game.bas:9");
  const { result } = await session.ask("evaluate", { expression: "pc > 16383" });
  assert.match(result, /^1/);
  assert.equal(await session.move("stepOut"), "step at game.bas:6");
});

test("one stack has both languages, and steps go both ways", async (t) => {
  const session = await Session.of(t);
  const stop = await session.begin({ stopOnEntry: true, machine: "zx48" });
  assert.equal(stop.reason, "entry");
  assert.equal((await session.ask("threads")).threads[0].name, "48K Spectrum");
  await session.breakAt(BASIC, { line: 9 });
  assert.equal(await session.move("continue"), "breakpoint at game.bas:9");
  assert.equal(await session.move("stepIn"), "step at code.asm:6");
  assert.equal(await session.move("next"), "step at code.asm:7");
  assert.equal(await session.move("stepIn"), "step at code.asm:3");
  const frames = await session.frames();
  assert.deepEqual(
    frames.map((frame) => [frame.name, frame.source.path, frame.line]),
    [
      ["add_two", CODE, 3],
      ["bump", CODE, 7],
      ["line 100", BASIC, 9],
      ["line 30", BASIC, 6],
    ],
  );
  assert.equal(await session.move("stepOut"), "step at code.asm:8");
  assert.equal(await session.move("stepBack"), "step at code.asm:7");
  assert.equal(await session.move("stepOut"), "step at game.bas:10");
  await session.move("next");
  assert.equal((await session.frames())[0].column, 20);
  assert.equal(await session.move("reverseContinue"), "breakpoint at game.bas:9");
  assert.equal(await session.move("stepIn", { granularity: "instruction" }), "step at undefined:0");
  await session.breakAt(BASIC);
  assert.equal(await session.move("reverseContinue"), "entry at game.bas:2");
});

test("breakpoints have conditions, counts, names and messages", async (t) => {
  const session = await Session.of(t);
  let answers;
  const stop = await session.begin({}, async () => {
    answers = await session.breakAt(
      CODE,
      { line: 8, condition: "a == 4" },
      { line: 13, logMessage: "turn {basic.i}, a={a}" },
      { line: 99 },
      { line: 9, condition: "a ==" },
    );
    const breakpoints = [{ name: "110:2", hitCondition: "3" }];
    await session.ask("setFunctionBreakpoints", { breakpoints });
  });
  assert.deepEqual(
    answers.map((it) => [it.verified, it.line]),
    [[true, 8], [true, 14], [false, 99], [false, 9]],
  );
  assert.match(answers[3].message, /expected a number or a name/);
  assert.deepEqual(stop.hitBreakpointIds, [answers[0].id]);
  assert.match(session.printed, /turn 1, a=0\nturn 2, a=2\n/);
  assert.equal(await session.move("continue"), "function breakpoint at game.bas:10");
  assert.equal(await session.value("i"), "3 ($03)");
});

test("data breakpoints watch variables and memory", async (t) => {
  const session = await Session.of(t);
  await session.begin({}, () => session.breakAt(BASIC, { line: 4 }));
  const watch = async (question, accessType) => {
    const { dataId } = await session.ask("dataBreakpointInfo", question);
    const answer = await session.ask("setDataBreakpoints", { breakpoints: [{ dataId, accessType }] });
    assert.ok(answer.breakpoints[0].verified);
  };
  await watch({ variablesReference: await session.scope("BASIC variables"), name: "score" });
  assert.equal(await session.move("continue"), "data breakpoint at game.bas:7");
  assert.match(session.printed, /changed score from 0 \(\$00\) to 1 \(\$01\)/);
  await watch({ variablesReference: await session.scope("Data"), name: "count" }, "read");
  assert.equal(await session.move("continue"), "data breakpoint at code.asm:7");
  await watch({ name: "0xEA76", asAddress: true, bytes: 2 }, "write");
  assert.equal(await session.move("reverseContinue"), "data breakpoint at code.asm:8");
  const variablesReference = await session.scope("Registers");
  const refusal = await session.ask("dataBreakpointInfo", { variablesReference, name: "HL" });
  assert.equal(refusal.dataId, null);
});

test("scopes show and change registers, flags, variables and arrays", async (t) => {
  const session = await Session.of(t);
  await session.begin({}, () => session.breakAt(CODE, { line: 10, hitCondition: "2" }));
  const [registers, flags, basic] = await Promise.all(
    ["Registers", "Flags", "BASIC variables"].map((name) => session.scope(name)),
  );
  assert.equal((await session.variables(registers)).A.value, "4 ($04)");
  assert.equal((await session.variables(registers)).PC.memoryReference, "0xEA6B");
  assert.equal((await session.variables(flags)).Z.value, "0");
  const variables = await session.variables(basic);
  assert.equal(variables.n$.value, '"ANN!"');
  assert.equal(variables["b()"].indexedVariables, 6);
  const row = await session.variables(variables["b()"].variablesReference, { start: 3, count: 2 });
  assert.deepEqual(Object.keys(row), ["b(2,1)", "b(2,2)"]);
  assert.equal(row["b(2,1)"].value, "2 ($02)");

  assert.equal(await session.value("i", { frameId: 1 }), "63 ($3F)");
  assert.equal(await session.value("i", { frameId: 2 }), "2 ($02)");
  assert.equal(await session.value("print i", { frameId: 2, context: "repl" }), "i = 2 ($02)");
  await session.ask("setVariable", { variablesReference: registers, name: "A", value: "40 ($04)" });
  await session.ask("setExpression", { expression: "score", value: "score+$10" });
  await session.move("stepOut");
  assert.equal(await session.value("b(2,2) + score"), "57 ($39)");
});

test("memory is read, written and disassembled", async (t) => {
  const session = await Session.of(t);
  await session.begin({}, () => session.breakAt(CODE, { line: 7 }));
  const { memoryReference } = await session.ask("evaluate", { expression: "name" });
  await session.ask("writeMemory", { memoryReference, offset: 1, data: btoa("U") });
  assert.equal(atob((await session.ask("readMemory", { memoryReference, count: 5 })).data), "HULLO");
  const end = await session.ask("readMemory", { memoryReference: "0xFFFE", count: 5 });
  assert.deepEqual([atob(end.data).length, end.unreadableBytes], [2, 3]);

  const here = (await session.frames())[0].instructionPointerReference;
  const disassemble = async (memoryReference, instructionOffset, instructionCount) =>
    (await session.ask("disassemble", { memoryReference, instructionOffset, instructionCount })).instructions;
  assert.deepEqual(
    (await disassemble(here, -1, 2)).map((it) => [it.address, it.symbol, it.instruction, it.line]),
    [
      ["0xEA60", "bump", "ld a,(count)", 6],
      ["0xEA63", undefined, "call add_two", 7],
    ],
  );
  const [before, first] = await disassemble("0", -1, 2);
  assert.deepEqual([before.presentationHint, first.instruction], ["invalid", "di"]);
  const breakpoints = [{ instructionReference: here, offset: 3 }];
  await session.ask("setInstructionBreakpoints", { breakpoints });
  assert.equal(await session.move("continue"), "instruction breakpoint at code.asm:8");
});

test("a crash stops at the line that caused it", async (t) => {
  const program = temporary(t, "a.asm", " include <zx48>\n org 32768\n ld hl,0\n push hl\n ret\n");
  const session = await Session.of(t);
  assert.equal((await session.begin({ program })).reason, "exception");
  assert.equal(await session.place(), "a.asm:5");
  assert.match((await session.ask("exceptionInfo", THREAD)).description, /which no CALL pushed/);
  const who = { expression: "who word sp", context: "repl" };
  assert.equal(await session.move("evaluate", who), "data breakpoint at a.asm:4");
});

test("a tape without sources is shown as a listing, and its end ends the session", async (t) => {
  const source = temporary(t, "a.bas", "10 INPUT A\n20 PRINT A\n");
  const program = source.replace(/bas$/, "p");
  execFileSync(ZXFORGE, ["tokenize", source, "-m", "zx81", "-o", program]);
  const session = await Session.of(t);
  await session.begin({ program, stopOnEntry: true, keys: "7\\n" });
  const listing = (await session.frames())[0].source;
  assert.equal((await session.ask("source", listing)).content, "10 INPUT A\n20 PRINT A\n");
  await session.ask("setBreakpoints", { source: listing, breakpoints: [{ line: 2 }] });
  assert.equal(await session.move("continue"), "breakpoint at listing.bas:2");
  assert.equal(await session.value("a"), "7 ($07)");
  await Promise.all([session.waitForEvent("terminated"), session.continueRequest(THREAD)]);
});

test("breakpoints set before the launch hold, and a running program can be paused", async (t) => {
  const program = temporary(t, "a.bas", "10 LET n=0\n20 LET n=n+1\n30 GO TO 20\n");
  const session = await Session.of(t);
  await session.initializeRequest();
  assert.equal((await session.breakAt(program, { line: 3 }))[0].verified, false);
  await session.configurationDoneRequest();
  const [change] = await Promise.all([
    session.waitForEvent("breakpoint"),
    session.waitForEvent("stopped"),
    session.launchRequest({ program, machine: "ts2068", headless: true }),
  ]);
  assert.ok(change.body.breakpoint.verified);
  await session.breakAt(program);
  await session.continueRequest(THREAD);
  await assert.rejects(session.nextRequest(THREAD), /the program is running/);
  assert.match(await session.move("pause"), /^pause/);
});

test("a bad request gets an error, and the session goes on", async (t) => {
  const session = await Session.of(t);
  await session.initializeRequest();
  const faulty = temporary(t, "a.asm", " include <zx48>\n org 32768\n rett\n");
  for (const [command, settings, error] of [
    ["stackTrace", THREAD, /no program has been launched/],
    ["launch", {}, /missing field `program`/],
    ["launch", { program: "absent.toml" }, /cannot read/],
    ["launch", { program: faulty }, /rett/],
    ["launch", { program: RECIPE, machine: "c64" }, /c64/],
    ["juggle", {}, /there is no request `juggle`/],
  ]) {
    await assert.rejects(session.send(command, settings), error);
  }
  await session.launchRequest({ program: RECIPE, headless: true, stopOnEntry: true });
  await Promise.all([session.waitForEvent("stopped"), session.configurationDoneRequest()]);
  for (const [command, settings, error] of [
    ["evaluate", { expression: "1 +" }, /expected a number or a name/],
    ["evaluate", { expression: 5 }, /bad arguments/],
    ["variables", { variablesReference: 999 }, /no variables of that reference/],
    ["scopes", { frameId: 99 }, /there is no frame 98/],
    ["readMemory", { memoryReference: "here", count: 1 }, /not an address/],
    ["writeMemory", { memoryReference: "0", data: "AA==" }, /is not RAM/],
    ["disassemble", { memoryReference: "0", instructionCount: 1e9 }, /at most 65536/],
  ]) {
    await assert.rejects(session.send(command, settings), error);
  }
  session.outputStream.write("Content-Length: 3\r\n\r\n{x}");
  assert.equal(await session.value("6*7"), "42 ($2A)");
  assert.match(session.printed, /a message is not a request/);
});
