// Back, next, play, and the choice of an ending.

import { html } from "lit";
import { SPEEDS } from "../core/autoplay.ts";
import type { BranchView, StepSize } from "../core/engine.ts";
import { words } from "../core/words.ts";
import type { Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";
import { scrubber } from "./scrubber.ts";

const WORDS = words(
  {
    back: "‹ Back",
    next: "Next step ›",
    nextEnding: "Next ending ›",
    rejoin: "To the lesson ›",
    event: "One event",
    play: "Play",
    pause: "Pause",
    speed: "Speed",
    ending: "Ending",
    lesson: "The lesson",
    branch: (count: number) => `Your branch ${count}`,
    step: (step: number, of: number) => `step ${step} of ${of}`,
  },
  {
    back: "‹ 后退",
    next: "下一步 ›",
    nextEnding: "下个结局 ›",
    rejoin: "回到课程 ›",
    event: "单个事件",
    play: "播放",
    pause: "暂停",
    speed: "速度",
    ending: "结局",
    lesson: "课程主线",
    branch: (count: number) => `你的分支 ${count}`,
    step: (step: number, of: number) => `第 ${step} / ${of} 步`,
  },
);

/** Whether a branch has nothing more to show. Next then returns to the lesson. */
const branchExhausted = ({ player, view }: Scene) =>
  player.branched && player.atEnd && view.idle && !view.sandbox && !view.challenge;

export function forward(scene: Scene, size: StepSize): void {
  const { autoplay, player } = scene;
  autoplay.stop();
  if (size === "step" && branchExhausted(scene)) player.rejoin();
  else if (!player.forward(size) && size === "step" && !player.branched) scene.leave(1);
}

export function back(scene: Scene, size: StepSize): void {
  const { autoplay, player, view } = scene;
  autoplay.stop();
  if (view.branch + view.step + view.events === 0) scene.leave(-1);
  else player.back(size);
}

/** Goes to where an ending first differs from its parent, or to the end of a branch. */
function enter({ autoplay, player, view }: Scene, index: number): void {
  const branch = view.branches[index];
  if (!branch) return;
  const forks = view.branches.flatMap((it) =>
    !it.own && it.parent?.[0] === index ? it.parent[1] : [],
  );
  const shared = branch.parent?.[1] ?? Math.min(view.step - 1, ...forks);
  autoplay.stop();
  player.goto(index, branch.own ? branch.steps : Math.min(branch.steps, shared + 1));
}

export function transport(scene: Scene) {
  const { view, autoplay, lang } = scene;
  const say = WORDS[lang];
  const endings = view.branches.filter((branch) => !branch.own).length;
  const title = (branch: BranchView, index: number) =>
    branch.own ? say.branch(index - endings + 1) : branch.title || branch.id || say.lesson;
  const titles = view.branches.map(title);
  const position = say.step(view.step, view.branches[view.branch]?.steps ?? 0);
  const setSpeed = (speed: number) => {
    autoplay.speed = speed;
    scene.set({});
  };
  return html`<footer class="transport">
    <button @click=${() => back(scene, "step")}>${say.back}</button>
    <button class="primary next" @click=${() => forward(scene, "step")}>
      ${branchExhausted(scene) ? say.rejoin : view.next_ending === undefined ? say.next : say.nextEnding}
    </button>
    <button @click=${() => forward(scene, "event")}>${say.event}</button>
    <button class="play" @click=${() => autoplay.toggle()}>${autoplay.playing ? say.pause : say.play}</button>
    ${select(
      say.speed,
      SPEEDS.map((speed) => [speed, `${speed}×`]),
      autoplay.speed,
      setSpeed,
    )}
    ${scrubber(scene, titles, position)}
    <b class="position">${position}</b>
    ${titles.length > 1 ? select(say.ending, [...titles.entries()], view.branch, (index) => enter(scene, index)) : ""}
  </footer>`;
}
