import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const CHECKOUT = join(WEB, "..", "..");
export const DIST = join(WEB, "dist");
export const ENGINE = join(WEB, "generated", "engine_bg.wasm");
/** The program that `make tapes` builds. */
export const ZXFORGE = process.env.ZXFORGE ?? join(CHECKOUT, "target", "debug", "zxforge");
