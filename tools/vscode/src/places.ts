import { join, resolve } from "node:path";

/** What the setting `zxforge.path` may mean, best first. */
export function placesToLook(
  setting: string,
  folder: string | undefined,
  home: string,
  cargoHome = join(home, ".cargo"),
): string[] {
  // An editor that was started from the desktop seldom has Cargo's folder on its PATH.
  if (!/[/\\]/.test(setting)) return [setting, join(cargoHome, "bin", setting)];
  const base = folder ?? home;
  const path = setting.replace(/^~(?=[/\\])/, () => home).replace("${workspaceFolder}", () => base);
  return [resolve(base, path)];
}
