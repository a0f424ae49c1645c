// Fills `out` with all that the extension loads.

import { buildSync, type Metafile } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { GRAMMARS } from "./grammars";

/** The licences of the libraries that are in a bundle. */
function notices({ inputs }: Metafile): string {
  const folderOf = (input: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
  const notice = (folder: string) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as {
      name: string;
      license: string;
    };
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8"));
    return [`==== ${name} (${license})`, ...texts].join("\n\n");
  };
  return [...new Set(Object.keys(inputs).flatMap(folderOf))].map(notice).join("\n\n");
}

rmSync("out", { recursive: true, force: true });
const common = { bundle: true, minify: true, outdir: "out", target: "es2022" };
const { metafile } = buildSync({
  ...common,
  entryPoints: ["src/extension.ts"],
  platform: "node",
  external: ["vscode"],
  metafile: true,
});
writeFileSync("out/NOTICES.txt", notices(metafile));
buildSync({ ...common, entryPoints: ["panel/screen.ts", "panel/screen.css"] });
for (const [language, grammar] of Object.entries(GRAMMARS)) {
  writeFileSync(`out/${language}.tmLanguage.json`, JSON.stringify(grammar));
}
