// A recording in the forms that a draft stores.

import { readLink, sourceOf } from "../core/link.ts";
import { viewOptionsOf } from "../core/player.ts";
import { loadFull, type PreviewState, type Recorder, type SavedRecording } from "../core/worker.ts";

/** A link to a run, and a sentence for each step of its branch. Version 0.1 kept only these. */
export interface LinkedRecording {
  fragment: string;
  sentences: string[];
}

export type StoredRecording = SavedRecording | LinkedRecording;

export async function previewStateOf(fragment: string): Promise<PreviewState> {
  const link = await readLink(fragment);
  return { lesson: (await sourceOf(link)).source, run: link.run, ...viewOptionsOf(link) };
}

export async function openRecording(saved: StoredRecording): Promise<Recorder> {
  const { Recorder } = await loadFull();
  if ("seen" in saved) return new Recorder(saved);
  const captions = Array.from(saved.sentences, (say) => ({ say: say ?? "", look: undefined }));
  return new Recorder({ seen: await previewStateOf(saved.fragment), captions });
}
