import { after } from "node:test";
import { Site } from "./harness";

export const site = await Site.start();
after(() => site.stop());
