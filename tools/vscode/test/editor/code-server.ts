// A real Visual Studio Code with the packaged extension, which talks to nothing but loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { VSIX } from "../paths";

const PROGRAM = process.env.CODE_SERVER ?? "code-server";
const SETTINGS = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "workbench.enableExperiments": false,
  "workbench.settings.enableNaturalLanguageSearch": false,
  "remote.autoForwardPorts": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  // Its text is then in the page.
  "terminal.integrated.gpuAcceleration": "off",
};

export class CodeServer {
  private constructor(
    readonly address: string,
    readonly stop: () => Promise<void>,
  ) {}

  /** All that it keeps goes in `home`. */
  static async start(home: string): Promise<CodeServer> {
    mkdirSync(join(home, "User"), { recursive: true });
    writeFileSync(join(home, "User/settings.json"), JSON.stringify(SETTINGS));
    writeFileSync(join(home, "config.yaml"), "auth: none\n");
    const places = [
      `--config=${join(home, "config.yaml")}`,
      `--user-data-dir=${home}`,
      `--extensions-dir=${join(home, "extensions")}`,
    ];
    // conda-forge's runs whichever Node.js comes first, and needs the one beside it.
    const PATH = [dirname(PROGRAM), process.env.PATH].join(delimiter);
    // A gallery with no address is no marketplace.
    const env = { ...process.env, PATH, EXTENSIONS_GALLERY: "{}" };
    execFileSync(PROGRAM, [...places, "--install-extension", VSIX], { env });

    const off = ["telemetry", "update-check", "proxy", "workspace-trust"];
    const options = [...places, "--bind-addr=127.0.0.1:0", ...off.map((it) => `--disable-${it}`)];
    mkdirSync(join(home, "logs"), { recursive: true });
    const log = openSync(join(home, "logs/stderr.log"), "w");
    const server = spawn(PROGRAM, options, {
      env,
      detached: true,
      stdio: ["ignore", "pipe", log],
    });
    const ended = once(server, "exit");
    const stop = async () => {
      // Its own group holds its extension hosts too.
      if (server.pid && server.exitCode === null) process.kill(-server.pid);
      await ended;
    };
    const output = server.stdout as Readable;
    for await (const line of createInterface(output)) {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (!address) continue;
      setImmediate(() => output.resume());
      return new CodeServer(address, stop);
    }
    throw new Error(
      "code-server ended without listening: " + readFileSync(join(home, "logs/stderr.log"), "utf8"),
    );
  }
}
