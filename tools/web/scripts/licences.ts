// The notices that must go with what the site is made of.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHECKOUT, WEB } from "./paths";

interface Crate {
  name: string;
  version: string;
  license: string | null;
  manifest_path: string;
  source: string | null;
}

function cargo(...more: string[]): string {
  const options = { cwd: CHECKOUT, encoding: "utf8", maxBuffer: 1 << 26 } as const;
  return execFileSync(process.env.CARGO ?? "cargo", [...more, "--locked", "--quiet"], options);
}

/** Of several licences to choose from, the MIT one. */
function notice(folder: string): string {
  const names = readdirSync(folder, { withFileTypes: true })
    .filter((it) => !it.isDirectory() && /^(licen[cs]e|copying)/i.test(it.name))
    .map(({ name }) => name);
  const name = names.find((it) => /mit/i.test(it)) ?? names[0];
  return name ? readFileSync(join(folder, name), "utf8").trim() : "";
}

/** A package with no licence file has its notices at the top of its script. */
function banner(script: string): string {
  return /^\/\*!([^]*?)\*\//.exec(readFileSync(script, "utf8"))?.[1]?.trim() ?? "";
}

/** `inputs` are the paths of the scripts that were bundled. */
export function licences(inputs: string[]): string {
  const TARGET = "wasm32-unknown-unknown";
  const tree = cargo(
    "tree",
    "--package=zxforge-web",
    `--target=${TARGET}`,
    "--edges=normal,no-proc-macro",
    "--prefix=none",
  );
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const metadata = cargo("metadata", "--format-version=1", `--filter-platform=${TARGET}`);
  const crates = (JSON.parse(metadata) as { packages: Crate[] }).packages
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((it) => [
      `${it.name} ${it.version} (${it.license ?? ""}), whose source is on crates.io`,
      notice(dirname(it.manifest_path)),
    ]);
  const packages = new Map(
    inputs.flatMap((path): [string, string][] => {
      const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
      return name ? [[name, path]] : [];
    }),
  );
  const scripts = [...packages]
    .sort()
    .map(([name, path]) => [
      name,
      notice(join(WEB, "node_modules", name)) || banner(join(WEB, path)),
    ]);

  const holders = new Map<string, string[]>();
  for (const [title = "", text = ""] of [
    ["zxforge (MIT OR Apache-2.0)", notice(CHECKOUT)],
    ...scripts,
    ...crates,
  ]) {
    holders.set(text, [...(holders.get(text) ?? []), title]);
  }
  return [...holders]
    .map(([text, titles]) => `${titles.join("\n")}\n\n${text}\n`)
    .join(`\n${"=".repeat(80)}\n`);
}
