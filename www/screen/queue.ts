// The pending events in running order, to act on and to reorder.

import { html } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { SideView, View } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { drag, gapAt } from "../parts/gestures.ts";
import {
  actions,
  choose,
  eventText,
  isKeyDeadline,
  isPacket,
  isPending,
  keyOf,
  type QueueEvent,
  tickOf,
} from "../parts/pending.ts";
import { type Scene, sideName } from "../parts/scene.ts";

const WORDS = words(
  {
    title: "Next",
    empty: "Nothing is pending.",
    more: (count: number) => `${count} more`,
    fewer: "fewer",
    waiting: "waiting",
    sooner: "Sooner",
    later: "Later",
    probe: "Let the nodes probe on their own",
  },
  {
    title: "接下来",
    empty: "没有待处理的事件。",
    more: (count: number) => `另有 ${count} 个`,
    fewer: "收起",
    waiting: "等待中",
    sooner: "提前",
    later: "推后",
    probe: "让节点自行探测",
  },
);

const MAX_ROWS = 240;
const ROWS_IN_SIGHT = 4;

const eventsOf = ({ lanes }: SideView) => [...lanes.arrows, ...lanes.flags].filter(isPending);

/** Both sides' pending events, each once. */
function pending({ sides }: View): QueueEvent[] {
  const events = sides.flatMap(eventsOf);
  events.sort((a, b) => tickOf(a) - tickOf(b) || a.place.order - b.place.order);
  return [...new Map(events.map((event) => [keyOf(event), event])).values()];
}

/** The events to list in the short queue. Routine timers are left out first. */
function notable(view: View, all: QueueEvent[]): QueueEvent[] {
  const routine = (event: QueueEvent) => !isPacket(event) && !isKeyDeadline(view, event);
  const live = all.filter((event) => isPacket(event) || !routine(event) || !event.idle);
  const main = live.filter((event) => !routine(event));
  if (main.length > 0) return live.length <= ROWS_IN_SIGHT ? live : main;
  return live.length > 0 ? live : all;
}

export function queue(scene: Scene) {
  const { view, player, autoplay, ui, lang } = scene;
  const say = WORDS[lang];
  const all = pending(view);
  const main = new Set(notable(view, all));
  const rows = ui.wholeQueue ? all : all.filter((it) => keyOf(it) === ui.chosen || main.has(it));
  const listed = rows.slice(0, ui.wholeQueue && !autoplay.playing ? MAX_ROWS : 2 * ROWS_IN_SIGHT);
  const more = all.length - listed.length + (view.sides[0]?.lanes.unlisted ?? 0);
  const offer = view.idle && !view.challenge && view.sides[0]?.scripted;
  return html`<section class="panel queue" aria-label=${say.title}>
    <header><b>${say.title}</b>
      <button class="plain muted" ?hidden=${more === 0 && !ui.wholeQueue} @click=${() => scene.set({ wholeQueue: !ui.wholeQueue })}>
        ${ui.wholeQueue ? say.fewer : say.more(more)}
      </button>
    </header>
    <ol>${listed.map((event, index) => row(scene, listed, event, index))}</ol>
    ${all.length === 0 ? html`<p class="muted">${say.empty}</p>` : ""}
    ${offer ? html`<button @click=${() => player.play("rounds shuffled")}>${say.probe}</button>` : ""}
  </section>`;
}

/** Names the side of an event that the other run does not have. */
function sideBadge({ view, lang }: Scene, event: QueueEvent) {
  if (view.sides.length === 1) return "";
  const [left, right] = view.sides.map((side) =>
    eventsOf(side).some((it) => keyOf(it) === keyOf(event)),
  );
  return left && right ? "" : html` <span class="badge">${sideName(lang, left ? 0 : 1)}</span>`;
}

function row(scene: Scene, listed: QueueEvent[], event: QueueEvent, index: number) {
  const { ui, player, lang } = scene;
  const say = WORDS[lang];
  const chosen = ui.chosen === keyOf(event);
  const moveTo = (gap: number) => {
    const [where, anchor] = gap > index ? ["after", listed[gap - 1]] : ["before", listed[gap]];
    if (anchor && anchor !== event)
      player.play(`put ${event.place.name} ${where} ${anchor.place.name}`);
  };
  const grab = (press: PointerEvent) => {
    const rows = (press.target as Element).closest("ol")?.children ?? [];
    const show = (gap?: number) => scene.set({ gap });
    drag(press, { aim: (pointer) => gapAt(pointer, rows, "y"), show, drop: moveTo });
  };
  const classes = {
    chosen,
    "gap-before": ui.gap === index,
    "gap-after": ui.gap === listed.length && index === listed.length - 1,
    muted: !isPacket(event) && event.idle,
    suspect: !isPacket(event) && event.role === "deadline" && !event.idle,
  };
  return html`<li class=${classMap(classes)}>
    <span class="grip" aria-hidden="true" @pointerdown=${grab}></span>
    <button class="plain" aria-expanded=${chosen} @pointerdown=${grab} @click=${() => choose(scene, event)}>
      <b>${tickOf(event)}</b> ${eventText(scene, event)}${event.place.waiting ? ` (${say.waiting})` : ""}${sideBadge(scene, event)}
    </button>
    ${
      chosen && !ui.onArrow
        ? html`<span class="actions">${actions(scene, event)}
          <button aria-label=${say.sooner} ?disabled=${index === 0} @click=${() => moveTo(index - 1)}>↑</button>
          <button aria-label=${say.later} ?disabled=${index === listed.length - 1} @click=${() => moveTo(index + 2)}>↓</button>
        </span>`
        : ""
    }
  </li>`;
}
