// `make serve`. The port is always the same, since a browser keeps projects by their address.

import { reasonFor } from "../page/project/project";
import { serve, usersRoms } from "./server";

try {
  const { url } = await serve(Number(process.env.PORT ?? 2068), "/", usersRoms());
  console.log(`Open ${url} in a browser. Ctrl+C stops the server.`);
} catch (error) {
  console.error(`error: ${reasonFor(error)}\nhint: \`make serve PORT=8081\` uses another port`);
  process.exitCode = 1;
}
