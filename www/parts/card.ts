// Each node's card: its table, its open round, its clock and its real status.

import { html } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { Card, RoundView, RowView, SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { beliefBadge } from "./belief.ts";
import { nameOf, type Scene } from "./scene.ts";
import { STATUS } from "./status.ts";

const WORDS = words(
  {
    open: (node: string) => `${node}: table and actions`,
    watch: (node: string) => `Watch ${node}`,
    clock: "clock",
    deadline: "deadline",
    sent: "sent",
    counter: "counter",
    counted: (counter: number) => `heartbeat counter ${counter}`,
    sends: (sent: number, of: number) => `sent ${sent} of ${of} times`,
    left: (ticks: number) => (ticks > 0 ? `in ${ticks}` : "due"),
    accusers: (first: string, more: number) => `by ${first}${more > 0 ? `+${more}` : ""}`,
    falselyRemoved: "still running",
    health: "health",
    slow: "slow",
    cut: "cut",
    unknown: "unknown",
    via: "via",
    timeout: "timeout",
    end: "ends",
    answered: "answered",
  },
  {
    open: (node: string) => `${node}：成员表与操作`,
    watch: (node: string) => `关注 ${node}`,
    clock: "时钟",
    deadline: "期限",
    sent: "已发",
    counter: "计数",
    counted: (counter: number) => `心跳计数 ${counter}`,
    sends: (sent: number, of: number) => `已发 ${sent} 次，共 ${of} 次`,
    left: (ticks: number) => (ticks > 0 ? `剩 ${ticks}` : "到期"),
    accusers: (first: string, more: number) => `由${first}${more > 0 ? `+${more}` : ""}`,
    falselyRemoved: "仍在运行",
    health: "健康分",
    slow: "变慢",
    cut: "断开",
    unknown: "未知",
    via: "经",
    timeout: "超时",
    end: "结束",
    answered: "已应答",
  },
);

/** Up to this budget, sends are drawn as dots. */
const MAX_DOTS = 4;

/**
 * One node's card, with at most `lines` lines under its name. With none, it is a single line.
 * A click on the name calls `onOpen`.
 */
export function card(
  scene: Scene,
  side: SideView,
  node: number,
  lines: number,
  onOpen: (scene: Scene, side: SideView, node: number) => void,
) {
  const say = WORDS[scene.lang];
  const [held, name] = [side.cards[node], nameOf(scene, node)];
  const title = html`<button class="plain name" aria-label=${say.open(name)}
    @click=${() => onOpen(scene, side, node)}>${name}</button>`;
  if (!held)
    return html`<div class="panel card unknown" data-node=${name}>
      <header>${title}<span class="muted">${say.unknown}</span></header>
    </div>`;
  const { rows, round } = rowsThatFit(scene, node, held, Math.max(1, lines));
  const badges = statusBadges(scene, held);
  const column = (key: "deadline" | "sent" | "counter") =>
    html`<span class="column">${rows.some((it) => it[key] !== undefined) ? say[key] : ""}</span>`;
  const columns = columnsOf(side).map(column);
  return html`<div class="panel card ${held.status} ${lines === 0 ? "slim" : ""}" data-node=${name}>
    <header>
      ${title}<span class="clock">${say.clock} ${held.clock}</span>
      <span class="truths">${badges.length > 0 ? badges : columns}</span>
    </header>
    ${rows.map((it) => row(scene, side, node, held, it))}
    ${round ? roundLine(scene, round) : ""}
  </div>`;
}

/** The columns after a row's record. */
function columnsOf({ send_budget, counters }: SideView): ("deadline" | "sent" | "counter")[] {
  if (send_budget !== undefined) return ["deadline", "sent"];
  return counters ? ["deadline", "counter"] : ["deadline"];
}

/** What to show when space is short: the watched member, what just changed, then the round. */
function rowsThatFit({ view }: Scene, node: number, { rows, round }: Card, lines: number) {
  if (lines > rows.length) return { rows, round };
  const urgent = rows.filter((it) => it.member === view.focus);
  urgent.push(...rows.filter((it) => it.changed && it.member !== view.focus));
  const withRound = round && urgent.length < lines;
  const notable = rows.filter((it) => it.belief && it.belief.state !== "alive");
  const timed = rows.filter((it) => it.deadline !== undefined || it.counter !== undefined);
  const missing = rows.filter((it) => !it.belief);
  // Where the whole table would fit but for the round, only one plain row gives way.
  const plain = lines < rows.length ? [] : rows.filter((it) => it.member !== node).concat(rows);
  const shown = [...new Set([...urgent, ...notable, ...timed, ...missing, ...plain])].slice(
    0,
    lines - (withRound ? 1 : 0),
  );
  return { rows: rows.filter((it) => shown.includes(it)), round: withRound ? round : undefined };
}

function statusBadges(scene: Scene, { status, falsely_removed, health, lag, cut_from }: Card) {
  const say = WORDS[scene.lang];
  const cuts =
    cut_from.length > 3 ? `×${cut_from.length}` : `→${cut_from.map((it) => nameOf(scene, it))}`;
  const badges = [
    status !== "running" && ["truth", STATUS[scene.lang][status]],
    status === "running" && falsely_removed && ["alert", say.falselyRemoved],
    cut_from.length > 0 && ["truth", `${say.cut} ${cuts}`],
    lag > 0 && ["truth", `${say.slow} +${lag}`],
    health !== undefined && ["", `${say.health} ${health}`],
  ];
  return badges.flatMap((it) => (it ? html`<span class="badge ${it[0]}">${it[1]}</span>` : []));
}

function row(scene: Scene, side: SideView, node: number, { clock, status }: Card, row: RowView) {
  const { view, lang, player } = scene;
  const say = WORDS[lang];
  const { member, belief, deadline, accuser, confirmations, changed } = row;
  const name = nameOf(scene, member);
  const { difference } = view;
  const classes = {
    entry: true,
    [belief?.state ?? "deleted"]: true,
    watched: member === view.focus,
    changed,
    differs: Boolean(difference?.fresh && difference.node === node && difference.member === member),
  };
  // A crashed node has no timers, so nothing counts down.
  const countdown = status === "crashed" ? "" : say.left((deadline ?? 0) - clock);
  const note =
    accuser === undefined
      ? html`<small class="wide"> ${countdown}</small>`
      : html`<small class="accuser"> ${say.accusers(nameOf(scene, accuser), confirmations)}</small>`;
  return html`<button class=${classMap(classes)} data-member=${name} title=${say.watch(name)}
    @click=${() => player.updateView({ focus: member })}>
    <b>${name}</b>${beliefBadge(belief, lang)}
    <span class="deadline">${deadline === undefined ? "" : html`${deadline}${note}`}</span>
    ${side.counters ? counterCell(scene, row) : sendsCell(scene, side, row)}
  </button>`;
}

const counterCell = ({ lang }: Scene, { counter }: RowView) =>
  counter === undefined
    ? html`<span class="counter"></span>`
    : html`<span class="counter" role="img" aria-label=${WORDS[lang].counted(counter)}>${counter}</span>`;

function sendsCell({ lang }: Scene, { send_budget: budget }: SideView, { sent }: RowView) {
  if (budget === undefined) return "";
  if (sent === undefined) return html`<span class="sends"></span>`;
  const dot = (_: unknown, send: number) => html`<i class=${send < sent ? "used" : ""}></i>`;
  const dots = budget > MAX_DOTS ? `${sent}/${budget}` : Array.from({ length: budget }, dot);
  return html`<span class="sends" role="img" aria-label=${WORDS[lang].sends(sent, budget)}>${dots}</span>`;
}

function roundLine(scene: Scene, { probe, answered, helpers, nacked, timeout, end }: RoundView) {
  const say = WORDS[scene.lang];
  const helper = (node: number) => nameOf(scene, node) + (nacked.includes(node) ? "(nack)" : "");
  return html`<p class="round">
    <b>${probe}</b>
    ${answered ? html`<b class="alive">✓<span class="wide"> ${say.answered}</span></b>` : ""}
    ${helpers.length > 0 && !answered ? html`<span>${say.via} ${helpers.map(helper).join(" ")}</span>` : ""}
    ${timeout === undefined || answered ? "" : html`<span class="wide">${say.timeout} ${timeout}</span>`}
    <span>${say.end} ${end}</span>
  </p>`;
}
