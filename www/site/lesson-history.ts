// Keeps a lesson's position: in the address as it is played, and in a bookmark when it is left.

import { type Route, rewrite } from "../core/route.ts";
import type { BookmarkStore } from "../element/loader.ts";
import type { Bookmark } from "../element/open-lesson.ts";
import type { SwimScope } from "../element/swim-scope.ts";
import { forget, keep, kept } from "./bookmarks.ts";

/** Browsers limit how often a page may rewrite its address, so writes are debounced. */
const SETTLE_MS = 80;
const MAX_WAIT_MS = 1000;

/** How a built-in lesson was last left, whichever entry of the history it was in. */
export const lastSeen = (lesson: string): Bookmark | undefined => kept(`lesson:${lesson}`);

export class LessonHistory implements BookmarkStore {
  #timer?: number;
  #deadline?: number;
  #writes = 0;
  /** Whether the element has put another lesson in place of the one in the address. */
  #replaced = false;

  /** `extra` are the page's own fields in the address. `given` is opened instead of the entry's own. */
  constructor(
    private readonly route: Route,
    private readonly extra: Record<string, string>,
    private readonly given?: Bookmark,
  ) {}

  get bookmark(): Bookmark | undefined {
    return this.given ?? kept(this.route.entry);
  }

  keep(bookmark: Bookmark): void {
    keep(this.route.entry, bookmark);
    if (bookmark.link.lesson) keep(`lesson:${bookmark.link.lesson}`, bookmark);
  }

  closed(bookmark: Bookmark): void {
    if (!this.#replaced) this.keep(bookmark);
    this.#replaced = true;
  }

  changed(element: SwimScope): void {
    // A copy of this tab, or a reload after a crash, must not find an outdated bookmark.
    if (this.#deadline === undefined && !this.#replaced) forget(this.route.entry);
    this.#deadline ??= performance.now() + MAX_WAIT_MS;
    clearTimeout(this.#timer);
    const wait = this.#replaced ? 0 : Math.min(SETTLE_MS, this.#deadline - performance.now());
    this.#timer = window.setTimeout(() => this.#write(element), wait);
  }

  /** Another lesson gets an entry of its own in the history. */
  async #write(element: SwimScope): Promise<void> {
    const { route } = this;
    const own = ++this.#writes;
    this.#deadline = undefined;
    // A run can outgrow a link, and then the address keeps the last one that fitted.
    const fragment = await element.fragment().catch(() => undefined);
    if (!fragment || own !== this.#writes || !element.isConnected) return;
    const fields = new URLSearchParams(fragment);
    const another = route.settled && fields.get("experiment") !== route.fields.get("experiment");
    rewrite(route, { ...Object.fromEntries(fields), ...this.extra }, this.#replaced || another);
    this.#replaced = false;
  }
}

/** A page that is hidden may be unloaded with no further notice. */
function keepNow(): void {
  const element = document.querySelector<SwimScope>(".full > swim-scope");
  const bookmark = element?.bookmark();
  if (bookmark) element?.bookmarkStore?.keep(bookmark);
}

addEventListener("pagehide", keepNow);
document.addEventListener("visibilitychange", () => document.hidden && keepNow());
