// Packets and timers that have yet to run, and what the viewer can do to them.

import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Arrow, Flag, Lanes, View } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { onEnter } from "./gestures.ts";
import { nameOf, type Scene } from "./scene.ts";

const WORDS = words(
  {
    deliver: "Deliver",
    drop: "Drop",
    copy: "Copy",
    delay: "Delay",
    delayTo: "Delay to tick",
    fire: "Fire",
  },
  {
    deliver: "送达",
    drop: "丢弃",
    copy: "复制",
    delay: "延迟",
    delayTo: "延迟到时刻",
    fire: "触发",
  },
);

export type QueueEvent = Arrow | Flag;

export const isPacket = (event: QueueEvent): event is Arrow => "fate" in event;
export const tickOf = (event: QueueEvent): number => (isPacket(event) ? event.end : event.tick);
export const isPending = (event: QueueEvent): boolean => Boolean(event.place.name);

/**
 * Whether a timer is a deadline worth pointing out. A heartbeat detector always has one for each
 * member, tied to no incarnation, so those count only if they have removed a member, or may remove
 * the watched one.
 */
export const isKeyDeadline = ({ focus }: View, flag: Flag): boolean =>
  flag.role === "deadline" &&
  (flag.incarnation !== undefined || (!flag.idle && (flag.member === focus || !isPending(flag))));

/** The timers that the lanes draw. Any other deadline appears only in the step in which it fires. */
export const flagsOf = (view: View, { flags }: Lanes): Flag[] =>
  flags.filter((it) => it.role !== "deadline" || it.place.fresh || isKeyDeadline(view, it));

/** The same for one pending event on both sides. */
export const keyOf = (event: QueueEvent): string => `${event.place.name}@${tickOf(event)}`;

export const eventText = (scene: Scene, event: QueueEvent): string =>
  isPacket(event)
    ? `${event.kind} ${nameOf(scene, event.from)} → ${nameOf(scene, event.to)}`
    : `${nameOf(scene, event.node)}: ${event.label}`;

export function choose(scene: Scene, event: QueueEvent, onArrow = false): void {
  scene.autoplay.stop();
  scene.set({ chosen: keyOf(event), onArrow, delaying: false });
}

/** The buttons for one pending event. */
export function actions(scene: Scene, event: QueueEvent) {
  const say = WORDS[scene.lang];
  const { name } = event.place;
  // A forbidden move is dimmed, and a click on it says why.
  const forbidden = (move: string) => Boolean(scene.player.referee?.whyRefused(move));
  const button = (text: string, move: string) =>
    html`<button aria-disabled=${forbidden(move)} @click=${() => scene.player.play(move)}>${text}</button>`;
  if (!isPacket(event)) {
    const due = scene.view.sides.some((side) => side.now >= event.tick);
    return due ? button(say.fire, `fire ${name}`) : "";
  }
  if (!scene.ui.delaying)
    return html`${button(say.deliver, `deliver ${name}`)}${button(say.drop, `drop ${name}`)}${button(say.copy, `duplicate ${name}`)}
      <button aria-disabled=${forbidden(`delay ${name} to ${event.end + 1}`)} @click=${() => scene.set({ delaying: true })}>${say.delay}</button>`;
  const delay = (tick: string) => scene.player.play(`delay ${name} to ${tick}`);
  const confirm = ({ target }: Event) =>
    delay((target as Element).parentElement?.querySelector("input")?.value ?? "");
  return html`<label>${say.delayTo}
      <input type="number" value=${event.end + 1} @keydown=${onEnter(delay)} ${ref(takeFocus)} />
    </label>
    <button class="primary" @click=${confirm}>${say.delay}</button>`;
}

function takeFocus(field?: Element): void {
  if (field instanceof HTMLInputElement) queueMicrotask(() => [field.focus(), field.select()]);
}
