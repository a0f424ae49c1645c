// Serves the site on loopback, as any static host would.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { DIST, ZXFORGE } from "./paths";

const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
};

/** Where `zxforge roms` finds each image, by its name. */
export function usersRoms(): Map<string, string> {
  const rows = execFileSync(ZXFORGE, ["roms"], { encoding: "utf8" });
  const found = rows.matchAll(/^(\S+) .*? (\S*[/\\].*)$/gm);
  return new Map([...found].map(([, name = "", path = ""]) => [name, path]));
}

/** `folder` starts and ends with a slash. A port of 0 is any that is free. */
export async function serve(
  port: number,
  folder: string,
  roms: Map<string, string>,
): Promise<{ server: Server; url: string }> {
  const fileFor = (path: string): string | undefined => {
    if (!path.startsWith(folder)) return undefined;
    const name = path.slice(folder.length) || "index.html";
    if (name.startsWith("roms/")) return roms.get(name.slice("roms/".length));
    return /^(\w+\/)?\w+\.\w+$/.test(name) ? join(DIST, name) : undefined;
  };
  const server = createServer((request, response) => {
    const refuse = (): void => void response.writeHead(404).end();
    const file = fileFor(request.url?.split("?")[0] ?? "");
    // Another site can point its own name at loopback, and could then read the ROMs.
    const isOurName = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "");
    if (!file || !isOurName) {
      refuse();
      return;
    }
    const headers = {
      "Content-Type": TYPES[extname(file)] ?? "application/octet-stream",
      "Cache-Control": "no-cache",
    };
    readFile(file).then((contents) => response.writeHead(200, headers).end(contents), refuse);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}` };
}
