import { resolve } from "node:path";

const inProject = (path: string) => resolve(__dirname, "../../..", path);

export const ZXFORGE = process.env.ZXFORGE ?? inProject("target/debug/zxforge");
export const VSIX = inProject("dist/zxforge.vsix");
export const SCREENSHOTS = inProject("target/vscode");
