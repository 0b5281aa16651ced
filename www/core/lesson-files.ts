// The built-in lessons by path, each fetched when it is first wanted. They are not imported as
// modules, because some browsers never try a failed import again.

import { downloadText } from "./download.ts";
import { once } from "./once.ts";

const addresses = import.meta.glob<string>("../../lessons/**/*.toml", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

export const files: Record<string, () => Promise<string>> = Object.fromEntries(
  Object.entries(addresses).map(([path, address]) => [path, once(() => downloadText(address))]),
);
