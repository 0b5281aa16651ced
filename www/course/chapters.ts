// The course: which lessons there are, and in what order to read them.

import type { Lang } from "../core/engine.ts";
import { words } from "../core/words.ts";

/** What each of the lab's experiments measures. */
export const measures = {
  detection: words("time to detect", "发现崩溃要多久"),
  gap: words("gaps between probes", "探测的间隔"),
  "false-suspicion": words("false suspicions", "误怀疑的比例"),
  "false-removal": words("false removals", "误移除的比例"),
  spread: words("the speed of news", "消息传播的速度"),
  budget: words("who is never told", "谁始终没收到消息"),
  load: words("the load on a node", "节点的负载"),
  compare: words("SWIM beside heartbeats", "SWIM 与心跳的对比"),
  cluster: words("a large cluster", "大型集群"),
};

export interface Entry {
  /** A file under `lessons/`, without its extension. */
  lesson: string;
  /** The lab's experiments that back the lesson. */
  experiments?: (keyof typeof measures)[];
  sources?: { title: string; url: string }[];
}

export interface Chapter {
  title: Record<Lang, string>;
  entries: Entry[];
}

const paper = (section: string) => ({
  title: `SWIM (2002), §${section}`,
  url: "https://www.cs.cornell.edu/projects/Quicksilver/public_pdfs/SWIM.pdf",
});

const thread = (repository: string, number: number) => ({
  title: `${repository}#${number}`,
  url: `https://github.com/${repository}/issues/${number}`,
});

export const chapters: Chapter[] = [
  {
    title: words("Before SWIM: heartbeats", "SWIM 之前：心跳"),
    entries: [
      { lesson: "all-to-all", experiments: ["load"] },
      { lesson: "heartbeat-ring" },
      { lesson: "gossip" },
      { lesson: "gossip-ghost" },
      { lesson: "why-swim", experiments: ["compare"] },
    ],
  },
  {
    title: words("The protocol, step by step", "一步步认识协议"),
    entries: [
      { lesson: "first-probe", sources: [paper("3.1")] },
      { lesson: "silence" },
      { lesson: "indirect-probe", experiments: ["false-suspicion"], sources: [paper("3.1")] },
      { lesson: "stale-ack" },
      { lesson: "local-deadlines" },
      { lesson: "refutation", experiments: ["false-removal"], sources: [paper("4.2")] },
      { lesson: "budget", experiments: ["budget"], sources: [paper("4.1")] },
    ],
  },
  {
    title: words("Why each rule is there", "每条规则为何存在"),
    entries: [
      { lesson: "suspicion", experiments: ["false-removal"], sources: [paper("4.2")] },
      { lesson: "helpers", experiments: ["false-suspicion"] },
      { lesson: "ack-from-any-round" },
      { lesson: "suspect-resets-deadline" },
      { lesson: "timer-skips-check" },
      { lesson: "tombstone-leaves-with-budget" },
      { lesson: "refutes-every-copy" },
      { lesson: "status-before-incarnation" },
      { lesson: "alive-wins-ties" },
    ],
  },
  {
    title: words("Spreading", "消息的传播"),
    entries: [
      { lesson: "fewest-sends-first", experiments: ["budget"], sources: [paper("4.1")] },
      { lesson: "merge-bench" },
      { lesson: "convergence", experiments: ["budget"] },
      { lesson: "speed-of-news", experiments: ["spread", "cluster"], sources: [paper("4.1")] },
      { lesson: "cost-ledger", experiments: ["load"] },
    ],
  },
  {
    title: words("Incarnations", "化身号"),
    entries: [
      { lesson: "late-refutation", experiments: ["false-removal"], sources: [paper("4.2")] },
      { lesson: "restart" },
      { lesson: "refutation-storm" },
      { lesson: "lost-refutation", experiments: ["budget"] },
      { lesson: "tell-accuser" },
    ],
  },
  {
    title: words("Joining and leaving", "加入与离开"),
    entries: [
      { lesson: "joining", sources: [paper("3.2")] },
      { lesson: "leaving", sources: [paper("3.2")] },
      { lesson: "lost-goodbye" },
      { lesson: "coming-back" },
      { lesson: "forgotten-too-soon" },
    ],
  },
  {
    title: words("What SWIM does not promise", "SWIM 不承诺什么"),
    entries: [
      { lesson: "some-path" },
      { lesson: "different-views", experiments: ["cluster"] },
      { lesson: "only-a-verdict", experiments: ["false-removal"] },
      { lesson: "first-pick", experiments: ["detection"], sources: [paper("3.1")] },
      { lesson: "shuffled-probes", experiments: ["gap"], sources: [paper("4.3")] },
    ],
  },
  {
    title: words("In production", "生产环境"),
    entries: [
      { lesson: "memberlist-merge" },
      { lesson: "lifeguard", experiments: ["false-removal"] },
      { lesson: "deaf-node", sources: [thread("hashicorp/consul", 925)] },
      {
        lesson: "lasting-partition",
        experiments: ["cluster"],
        sources: [
          thread("uber-node/ringpop-node", 42),
          thread("uber-node/ringpop-node", 84),
          thread("uber/ringpop-go", 135),
        ],
      },
      { lesson: "unheard-removal", sources: [thread("hashicorp/memberlist", 311)] },
    ],
  },
];

/** A 50-minute lecture, with a few minutes left for questions. */
export const lecture: string[] = [
  "first-probe",
  "silence",
  "indirect-probe",
  "stale-ack",
  "local-deadlines",
  "refutation",
  "budget",
  "suspicion",
  "merge-bench",
  "late-refutation",
  "some-path",
  "lasting-partition",
];
