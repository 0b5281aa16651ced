// The keys, and how to read the picture.

import { html } from "lit";
import { words } from "../core/words.ts";
import type { Dialog } from "../parts/scene.ts";

const WORDS = words(
  {
    title: "Help",
    keys: {
      "→ · Page Down · Space": "Next step",
      "← · Page Up": "Back",
      "Shift + → · Shift + ←": "One event",
      "Home · End": "First or last step",
      "1 · 2 · 3": "Answer a question",
      P: "Play or pause",
      R: "Return to the lesson",
      V: "Next picture",
      O: "Try every order",
      L: "Other language",
      F: "Full screen",
    },
    tips: [
      "Time runs to the right. Solid arrows have happened, and dashed ones are still on their way.",
      "Click a dashed arrow, or a row under Next, to deliver, drop, copy or delay it. Drag an arrow’s tip or a row to reorder.",
      "Click a node’s name to probe, crash, pause, cut, sync, join or leave. Click a row of a table to watch that member.",
      "(A,1,B) is A’s round 1, with the target B. Filled dots count the sends of an update. B:5 on a heartbeat is B’s counter.",
      "T is the length of a round, d the ping timeout, k the number of helpers, Δ the time to refute, and R the sends for each update.",
      "Whatever you do starts a branch. The lesson stays as it was.",
    ],
  },
  {
    title: "帮助",
    keys: {
      "→ · Page Down · Space": "下一步",
      "← · Page Up": "后退",
      "Shift + → · Shift + ←": "单个事件",
      "Home · End": "第一步或最后一步",
      "1 · 2 · 3": "回答问题",
      P: "播放或暂停",
      R: "回到课程",
      V: "切换视图",
      O: "试遍所有顺序",
      L: "切换语言",
      F: "全屏",
    },
    tips: [
      "时间向右流动。实线箭头已经发生，虚线箭头还在路上。",
      "点击虚线箭头或“接下来”中的一行，可以送达、丢弃、复制或延迟它。拖动箭头尖端或某一行，可以调整顺序。",
      "点击节点名，可以探测、崩溃、暂停、断开、同步、加入或退出。点击成员表的某一行，可以关注那个成员。",
      "(A,1,B) 表示 A 的第 1 轮，目标是 B。实心圆点表示一条更新已发送的次数。心跳报文上的 B:5 是 B 的心跳计数。",
      "T 是一轮的长度，d 是 ping 超时，k 是协助者数量，Δ 是留给反驳的时间，R 是每条更新的发送次数。",
      "任何操作都会开出一个分支，课程本身不受影响。",
    ],
  },
);

export const help: Dialog = ({ lang }) => {
  const { title, keys, tips } = WORDS[lang];
  const body = html`<div class="columns">
    <dl>${Object.entries(keys).map(([key, effect]) => html`<dt>${key}</dt><dd>${effect}</dd>`)}</dl>
    <ul>${tips.map((tip) => html`<li>${tip}</li>`)}</ul>
  </div>`;
  return { title, body };
};
