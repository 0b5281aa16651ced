// Drafts, kept in the browser. None is ever overwritten by anything but its own editing.

import type { StoredRecording } from "./stored-recording.ts";

const PREFIX = "swimscope-draft:";

interface Work {
  text: string;
  /** A recording that has yet to become steps. */
  take?: StoredRecording;
}

interface Stored extends Work {
  id: string;
  title: string;
  /** When it was last changed. */
  time: number;
}

/** Drafts that localStorage refused. They last until the page closes. */
const memoryOnly = new Map<string, Stored>();
/** The ids of those drafts whose changes have not been saved to a file either. */
const atRisk = new Set<string>();

function read(id: string): Stored | undefined {
  try {
    const stored = memoryOnly.get(id) ?? JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    return typeof stored.text === "string" ? stored : undefined;
  } catch {
    return undefined;
  }
}

function storedIds(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** The latest first. */
export function allDrafts(): Stored[] {
  const ids = new Set([...storedIds(), ...memoryOnly.keys()]);
  return [...ids].flatMap((id) => read(id) ?? []).sort((a, b) => b.time - a.time);
}

export const anyAtRisk = (): boolean => atRisk.size > 0;

const sameWork = (a: Work, b: Work) =>
  a.text === b.text && JSON.stringify(a.take) === JSON.stringify(b.take);

const freshId = () => Math.random().toString(36).slice(2, 10);

export class Draft {
  /** As this tab last read or wrote it. */
  private constructor(public last: Stored) {}

  static find(id: string): Draft | undefined {
    const stored = read(id);
    return stored && new Draft(stored);
  }

  /** A new draft, unless one with the same content exists. */
  static of(work: Work): Draft {
    const same = allDrafts().find((it) => sameWork(it, work));
    const draft = new Draft(same ?? { ...work, id: freshId(), title: "", time: Date.now() });
    if (!same) draft.#write();
    return draft;
  }

  get kept(): boolean {
    return !memoryOnly.has(this.last.id);
  }

  /** If another tab has changed the draft meanwhile, this version becomes a draft of its own. */
  change(change: Partial<Work> & { title?: string }): "forked" | undefined {
    const next = { ...this.last, ...change, time: Date.now() };
    const [edited, stored] = [!sameWork(next, this.last), read(next.id)];
    const changedElsewhere = stored && !sameWork(stored, this.last);
    if (!edited && (changedElsewhere || next.title === this.last.title)) return undefined;
    this.last = changedElsewhere ? { ...next, id: freshId() } : next;
    this.#write();
    if (edited && !this.kept) atRisk.add(this.last.id);
    return changedElsewhere ? "forked" : undefined;
  }

  /** Records that the text has been saved to a file. */
  exported(): void {
    if (!this.last.take) atRisk.delete(this.last.id);
  }

  remove(): void {
    const { id } = this.last;
    memoryOnly.delete(id);
    atRisk.delete(id);
    if (read(id)) localStorage.removeItem(PREFIX + id);
  }

  #write(): void {
    const { id } = this.last;
    try {
      localStorage.setItem(PREFIX + id, JSON.stringify(this.last));
      memoryOnly.delete(id);
      atRisk.delete(id);
    } catch {
      memoryOnly.set(id, this.last);
    }
  }
}
