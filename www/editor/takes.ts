// A take is a recording in the form that a draft stores.

import { readLink, sourceOf } from "../core/link.ts";
import { viewOptionsOf } from "../core/player.ts";
import { loadFull, type Recorder, type Seen, type Take } from "../core/worker.ts";

/** A link to a run, and a sentence for each step of its branch. Version 0.1 kept only these. */
export interface LinkedTake {
  fragment: string;
  sentences: string[];
}

export type StoredTake = Take | LinkedTake;

export async function seenIn(fragment: string): Promise<Seen> {
  const link = await readLink(fragment);
  return { lesson: (await sourceOf(link)).source, run: link.run, ...viewOptionsOf(link) };
}

export async function openTake(take: StoredTake): Promise<Recorder> {
  const { Recorder } = await loadFull();
  if ("seen" in take) return new Recorder(take);
  const captions = Array.from(take.sentences, (say) => ({ say: say ?? "", look: undefined }));
  return new Recorder({ seen: await seenIn(take.fragment), captions });
}
