// Dragging an arrow's tip: to another tick, or before or after another event within one.

import type { Arrow } from "../../core/engine.ts";
import { words } from "../../core/words.ts";
import { drag, pointIn } from "../../parts/gestures.ts";
import { eventText, isPacket, isPending, keyOf, tickOf } from "../../parts/pending.ts";
import type { Diagram } from "./diagram.ts";
import { TICK_OFFSET } from "./flags.ts";

const WORDS = words(
  {
    before: (tick: number, event: string) => `${tick}, before ${event}`,
    after: (tick: number, event: string) => `${tick}, after ${event}`,
  },
  {
    before: (tick: number, event: string) => `${tick}，先于 ${event}`,
    after: (tick: number, event: string) => `${tick}，后于 ${event}`,
  },
);

interface Landing {
  x: number;
  text: string;
  move?: string;
}

function landing({ scene, side, axis }: Diagram, arrow: Arrow, x: number): Landing {
  const tick = Math.max(side.now, Math.round(axis.tickAt(x)));
  const sameTick = [
    ...side.lanes.flags.filter((it) => it.node === arrow.to),
    ...side.lanes.arrows.filter((it) => it.to === arrow.to && it.id !== arrow.id),
  ]
    .filter((it) => isPending(it) && tickOf(it) === tick)
    .sort((a, b) => a.place.order - b.place.order);
  const where = x < axis.x(tick) ? "before" : "after";
  const anchor = sameTick.at(where === "before" ? 0 : -1);
  if (!anchor) {
    const move = tick === arrow.end ? undefined : `delay ${arrow.place.name} to ${tick}`;
    return { x: axis.x(tick), text: `${tick}`, move };
  }
  return {
    x: axis.x(tick) + (where === "before" ? -TICK_OFFSET : TICK_OFFSET),
    text: WORDS[scene.lang][where](
      tick,
      isPacket(anchor) ? eventText(scene, anchor) : anchor.label,
    ),
    move: `put ${arrow.place.name} ${where} ${anchor.place.name}`,
  };
}

export function dragTip(diagram: Diagram, arrow: Arrow, press: PointerEvent): void {
  const { scene } = diagram;
  const drawing = (press.target as SVGElement).ownerSVGElement;
  if (!drawing) return;
  scene.autoplay.stop();
  drag(press, {
    aim: (pointer) =>
      landing(diagram, arrow, Math.min(scene.viewport.width, pointIn(drawing, pointer).x)),
    show: (target) => scene.set({ landing: target && { ...target, key: keyOf(arrow) } }),
    drop: ({ move }) => move && scene.player.play(move),
  });
}
