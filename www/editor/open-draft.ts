// Where a draft comes from: the address, or a file.

import type { Lang } from "../core/engine.ts";
import { MAX_BYTES, readLink, sourceOf } from "../core/link.ts";
import { using } from "../core/using.ts";
import { makeError } from "../core/words.ts";
import { allDrafts, Draft } from "./drafts.ts";
import { openRecording } from "./stored-recording.ts";
import { STARTER, WORDS } from "./words.ts";

export const latestDraft = (lang: Lang): Draft =>
  Draft.find(allDrafts()[0]?.id ?? "") ?? Draft.of({ text: STARTER[lang] });

/** The draft that an address names, or a copy of its lesson, with its branch as a recording. */
export async function draftAt(fragment: string): Promise<Draft | undefined> {
  const id = new URLSearchParams(fragment).get("draft");
  if (id) return Draft.find(id);
  const link = await readLink(fragment);
  if (!(link.lesson || link.source || link.run)) return undefined;
  const { source: text } = await sourceOf(link);
  if (!link.run) return Draft.of({ text });
  const saved = using(await openRecording({ fragment, sentences: [] }), (recorder) =>
    recorder.save(),
  );
  return Draft.of({ text, take: saved.captions.length > 0 ? saved : undefined });
}

export async function draftInFile(file: File): Promise<Draft> {
  const refuse = (cause: "tooBig" | "notText") =>
    makeError(WORDS.en[cause](file.name), WORDS.zh[cause](file.name));
  if (file.size > MAX_BYTES) throw refuse("tooBig");
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return Draft.of({ text: text.replace(/\r\n?/g, "\n") });
  } catch {
    throw refuse("notText");
  }
}
