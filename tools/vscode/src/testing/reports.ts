// Reads test scripts for their tests, and the reports that `zxforge test` writes.

import { XMLParser } from "fast-xml-parser";

/** One test on one machine. */
export interface Outcome {
  /** With the machine's in brackets, if the script names any. */
  name: string;
  milliseconds: number;
  /** `errored` is for a script that could not be run. */
  verdict: "passed" | "skipped" | "failed" | "errored";
  /** The cause, on one line. */
  summary: string;
  details: string;
  /** The line that the details are about, from 0. */
  place?: { path: string; line: number };
}

/** Each name once, with its first line from 0. */
export function testsIn(script: string): Map<string, number> {
  const tests = new Map<string, number>();
  script.split("\n").forEach((text, line) => {
    const name = /^\s*test\s*"((?:[^"]|"")*)"/i.exec(text)?.[1]?.replaceAll('""', '"');
    if (name !== undefined && !tests.has(name)) tests.set(name, line);
  });
  return tests;
}

/** The name of the test that an outcome is of: a known one, if there is one that fits. */
export function testOf(outcome: string, known: string[]): string {
  return known.includes(outcome) ? outcome : outcome.replace(/ \[(zx|ts)\d[^\]]*\]$/, "");
}

interface Trouble {
  message: string;
  "#text"?: string;
}

interface Case {
  name: string;
  time: string;
  failure?: Trouble;
  error?: Trouble;
  skipped?: Trouble;
}

export function readJunit(xml: string): Outcome[] {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    trimValues: false,
    isArray: (tag) => tag === "testsuite" || tag === "testcase",
  });
  const report = parser.parse(xml) as { testsuites: { testsuite?: { testcase: Case[] }[] } };
  return (report.testsuites.testsuite ?? []).flatMap((suite) => suite.testcase).map(outcomeOf);
}

function outcomeOf({ name, time, failure, error, skipped }: Case): Outcome {
  const trouble = failure ?? error ?? skipped;
  const details = trouble?.["#text"] ?? "";
  const [, path, line] = /^\s*--> (.*):(\d+):\d+$/m.exec(details) ?? [];
  return {
    name,
    milliseconds: 1000 * Number(time),
    verdict: failure ? "failed" : error ? "errored" : skipped ? "skipped" : "passed",
    summary: trouble?.message ?? "",
    details,
    place: path ? { path, line: Number(line) - 1 } : undefined,
  };
}

/** How often each line of each file ran. Lines are from 0. */
export function readLcov(lcov: string): Map<string, Map<number, number>> {
  const files = new Map<string, Map<number, number>>();
  for (const [, path = "", record = ""] of lcov.matchAll(/^SF:(.*)\n([^]*?)^end_of_record/gm)) {
    const counts = [...record.matchAll(/^DA:(\d+),(\d+)/gm)];
    files.set(path, new Map(counts.map(([, line, hits]) => [Number(line) - 1, Number(hits)])));
  }
  return files;
}
