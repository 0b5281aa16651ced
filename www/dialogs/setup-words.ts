// What the setup's fields are called.

import type { Flaw } from "../core/engine.ts";
import { words } from "../core/words.ts";

export const WORDS = words(
  {
    title: "Setup",
    flaws: "Flaws",
    sides: "Show the setup of",
    restart: "Start again with this setup",
    sandbox: "Try this setup in the sandbox",
  },
  {
    title: "设置",
    flaws: "缺陷",
    sides: "显示哪一侧的设置",
    restart: "按此设置重新开始",
    sandbox: "在沙盒中试用此设置",
  },
);

export const KEYS = words(
  {
    nodes: "Nodes: names, or how many",
    rules: "Rulebook",
    rounds: "Rounds",
    seed: "Seed",
    period: "T: ticks in a round",
    ping_timeout: "d: ping timeout",
    helpers: "k: helpers",
    suspicion_timeout: "Δ: ticks to refute",
    piggyback_limit: "b: updates on a packet",
    retransmits: "R: sends for each update",
    latency: "Latency, as 1 or 1-3",
    loss: "Loss, from 0 to 1",
    sync_every: "Sync every n-th round",
    round_offsets: "First rounds, as B = 3",
    clock_offsets: "Clock offsets, as B = 100",
    incarnations: "Incarnations, as B = 2",
    refutation: "Refutation",
    refutation_interval: "Ticks between refutations",
    tell_accuser: "Tell the accuser",
    lifeguard: "Lifeguard (memberlist)",
  },
  {
    nodes: "节点：名字或数量",
    rules: "规则集",
    rounds: "轮次的发起方式",
    seed: "随机种子",
    period: "T：一轮的时刻数",
    ping_timeout: "d：ping 超时",
    helpers: "k：协助者数量",
    suspicion_timeout: "Δ：留给反驳的时间",
    piggyback_limit: "b：每个报文的捎带上限",
    retransmits: "R：每条更新的发送次数",
    latency: "延迟，如 1 或 1-3",
    loss: "丢包率，0 到 1",
    sync_every: "每几轮同步一次",
    round_offsets: "首轮时刻，如 B = 3",
    clock_offsets: "时钟偏差，如 B = 100",
    incarnations: "初始化身号，如 B = 2",
    refutation: "反驳方式",
    refutation_interval: "两次反驳的最小间隔",
    tell_accuser: "直接告知指控者",
    lifeguard: "Lifeguard（memberlist）",
  },
);

export const FLAWS = words<Record<Flaw, string>>(
  {
    "ack-from-any-round": "An ack from any round counts",
    "suspect-resets-deadline": "A repeat resets the deadline",
    "timer-skips-check": "Timers skip their check",
    "tombstone-leaves-with-budget": "Tombstones are forgotten",
    "refutes-every-copy": "Every copy is refuted",
    "status-before-incarnation": "Any Alive beats a Confirm",
    "alive-wins-ties": "Alive wins ties",
  },
  {
    "ack-from-any-round": "任何一轮的 ack 都算数",
    "suspect-resets-deadline": "重复的怀疑会重置期限",
    "timer-skips-check": "定时器不做检查",
    "tombstone-leaves-with-budget": "墓碑会被遗忘",
    "refutes-every-copy": "每个副本都要反驳",
    "status-before-incarnation": "任何 Alive 都胜过 Confirm",
    "alive-wins-ties": "平局时 Alive 获胜",
  },
);
