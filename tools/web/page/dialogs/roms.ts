// ROM files that the user brings, to the page or to an exported player.

import type { FileEntries } from "../engine/protocol";
import type { Services } from "../services";
import { tell } from "../ui/dialog";
import { h } from "../ui/dom";
import { toast } from "../ui/toast";
import { read } from "./reading";

type RomServices = Pick<Services, "tools" | "roms" | "romsAdded">;

export async function takeRoms(chosen: File[], services: RomServices): Promise<void> {
  const files = await read(chosen);
  if (!files?.size) return;
  const roms = (await services.tools.ask("arrange", {}, files)).value?.roms ?? [];
  if (roms.length === 0) refuseRom();
  await keepRoms(roms, services);
}

export async function keepRoms(roms: FileEntries, services: RomServices): Promise<void> {
  if (roms.length === 0) return;
  const names = roms.map(([name]) => name).join(", ");
  try {
    await services.roms.add(roms);
    toast(`Kept ${names} in this browser.`);
  } catch {
    toast(`This browser would not keep ${names}, so the page will ask again next time.`);
  }
  services.romsAdded();
}

export function refuseRom(): void {
  tell(
    "That is not a known ROM",
    h(
      "p",
      {},
      "ROMs are known by their contents, and only the makers' own are. A changed or cut copy will not do.",
    ),
  );
}
