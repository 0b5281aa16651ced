// Opens the Share dialog, whose code is fetched on first use.

import type { Scene } from "../parts/scene.ts";

export const share = (scene: Scene) =>
  import("../share/dialog.ts").then(
    ({ showShare }) => {
      scene.player.error = undefined;
      showShare(scene);
    },
    (error: unknown) => scene.player.report(error),
  );
