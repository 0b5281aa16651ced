// What the run has cost so far, by node.

import { html } from "lit";
import type { Costs, SideView } from "../core/engine.ts";
import { words } from "../core/words.ts";
import type { Scene } from "../parts/scene.ts";

const WORDS = words(
  {
    title: (tick: number) => `Costs up to tick ${tick}`,
    node: "Node",
    total: "All",
    packets: "Packets sent",
    bytes: "Bytes*",
    received: "Received",
    copies: "Copies",
    piggybacked: "Piggybacked",
    synced: "Sync records",
    stale_timers: "Stale timers",
  },
  {
    title: (tick: number) => `截至时刻 ${tick} 的开销`,
    node: "节点",
    total: "合计",
    packets: "发出的报文",
    bytes: "字节*",
    received: "收到",
    copies: "副本",
    piggybacked: "捎带条目",
    synced: "同步记录",
    stale_timers: "过时定时器",
  },
);

const OTHERS = ["received", "copies", "piggybacked", "synced", "stale_timers"] as const;

const packets = ({ sent }: Costs) => sent.reduce((sum, count) => sum + count);

export function ledger({ view, lang }: Scene, side: SideView, measured: unknown) {
  const say = WORDS[lang];
  const all = view.sides.flatMap((it) => it.costs.flatMap((costs) => costs ?? []));
  const peers = view.sides.filter((it) => `${it.packet_kinds}` === `${side.packet_kinds}`);
  const isSent = (kind: number) => peers.some((it) => it.costs.some((costs) => costs?.sent[kind]));
  const kinds = side.packet_kinds.flatMap(([name, optional], kind) =>
    !optional || isSent(kind) ? [{ name, kind }] : [],
  );
  const applies = (key: string) => side.piggybacks || !["piggybacked", "synced"].includes(key);
  const others = OTHERS.filter(
    (key) => applies(key) && (view.sandbox || all.some((it) => it[key])),
  );
  const most = Math.max(1, ...all.map(packets));
  const count = (value = 0) => html`<td class=${value === 0 ? "muted" : ""}>${value}</td>`;
  const row = (name: string, costs: Costs | undefined, bar: boolean) =>
    costs &&
    html`<tr>
      <th scope="row">${name}</th>${kinds.map(({ kind }) => count(costs.sent[kind]))}
      <td class="bar" .style="--share: ${bar ? (100 * packets(costs)) / most : 0}%">${packets(costs)}</td>
      ${count(costs.bytes)}${others.map((key) => count(costs[key]))}
    </tr>`;
  const headings = [
    say.node,
    ...kinds.map(({ name }) => name),
    say.packets,
    say.bytes,
    ...others.map((key) => say[key]),
  ];
  return html`<div class="panel ledger" tabindex="0" ${measured}>
    <table>
      <caption>${say.title(side.now)}</caption>
      <thead><tr>${headings.map((heading) => html`<th scope="col"><span>${heading}</span></th>`)}</tr></thead>
      <tbody>${view.nodes.map((name, node) => row(name, side.costs[node], true))}</tbody>
      <tfoot>${row(say.total, side.total, false)}</tfoot>
    </table>
    <p class="muted">* ${side.byte_model}</p>
  </div>`;
}
