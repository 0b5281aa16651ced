// The words that lessons offer under `terms`, in the order in which the course meets them.

import { words } from "../core/words.ts";

export const glossary = words(
  {
    node: {
      term: "Node",
      meaning:
        "One running member of the group. It knows only its own clock and what packets tell it.",
    },
    table: {
      term: "Table",
      meaning:
        "A node's own list of the members, each with a state such as Alive. Two nodes' tables can differ.",
    },
    tick: {
      term: "Tick",
      meaning: "The unit of time. Unless a lesson says otherwise, a packet takes one tick.",
    },
    heartbeat: {
      term: "Heartbeat",
      meaning:
        "A packet that says “I am alive”, sent at regular times. A member that stays silent for too long is removed.",
    },
    watcher: {
      term: "Watcher",
      meaning:
        "In a ring, the neighbour that gets a node's heartbeats, and tells the others if they stop.",
    },
    gossip: {
      term: "Gossip",
      meaning:
        "Passing on what you have heard to members picked at random, who pass it on in turn.",
    },
    counter: {
      term: "Counter",
      meaning:
        "In gossip, a number that a node raises with each heartbeat. The others remove the node if it stops rising.",
    },
    bytes: {
      term: "Bytes",
      meaning:
        "The size of packets, in a simple model: 40 bytes each, plus 12 for each record or counter inside.",
    },
    ghost: {
      term: "Ghost",
      meaning: "A member that is gone, but that old news has put back into a table.",
    },
    probe: {
      term: "Probe",
      meaning: "A check on one member. A ping asks “are you there?”, and an ack answers it.",
    },
    round: {
      term: "Round",
      meaning:
        "The T ticks that a node gives to one probe. If no ack has come by its end, the target is suspected.",
    },
    identity: {
      term: "Probe identity",
      meaning:
        "The label on every packet of a probe. (A,1,B) means that A started it, in its round 1, to check B.",
    },
    suspect: {
      term: "Suspect",
      meaning:
        "The record for a member that missed a probe. It is still in the group, and has until a deadline to object.",
    },
    partition: {
      term: "Partition",
      meaning:
        "A network fault that keeps some nodes from reaching others. Both sides keep running.",
    },
    helper: {
      term: "Helper",
      meaning:
        "A node that is asked, by a ping-req, to ping the target and relay its ack. A round uses at most k.",
    },
    deadline: {
      term: "Deadline",
      meaning:
        "When a Suspect turns into a Confirm. Each node sets its own, Δ ticks after it takes on the suspicion.",
    },
    piggyback: {
      term: "Piggybacking",
      meaning:
        "Sending news on probe packets that are going out anyway. A packet holds at most b updates.",
    },
    confirm: {
      term: "Confirm",
      meaning:
        "The record for a member that has been removed from the group. It is a verdict, and no proof of a crash.",
    },
    incarnation: {
      term: "Incarnation",
      meaning:
        "The number in Alive(0): a version that only the member itself may raise. It tells new news from old.",
    },
    refutation: {
      term: "Refutation",
      meaning:
        "A suspected node's answer: it raises its incarnation and announces that it is Alive.",
    },
    "stale-timer": {
      term: "Stale timer",
      meaning: "A timer whose suspicion no longer stands. It still fires, and must do nothing.",
    },
    tombstone: {
      term: "Tombstone",
      meaning:
        "A Confirm or a Left that stays in the table, so that old news cannot bring the member back.",
    },
    update: {
      term: "Update",
      meaning: "One piece of news about one member, such as “B is Suspect(0)”.",
    },
    buffer: {
      term: "Buffer",
      meaning: "The updates that a node still has to spread. Those sent least often go first.",
    },
    budget: {
      term: "Budget",
      meaning:
        "The R times that a node sends each update. A send counts even if the packet is lost.",
    },
    sync: {
      term: "Sync",
      meaning:
        "One packet with a node's whole table. It repairs missed news, and costs one record for each member.",
    },
    flaw: {
      term: "Flaw",
      meaning: "A mistake that is switched on deliberately, to show what the right rule is for.",
    },
    merge: {
      term: "Merge",
      meaning: "Comparing an update with the record already held, and keeping the one that wins.",
    },
    rulebook: {
      term: "Rulebook",
      meaning:
        "The rules that say which record wins. There are three: SWIM of 2002, incarnation-first, and memberlist.",
    },
    accuser: { term: "Accuser", meaning: "The node whose unanswered probe started a suspicion." },
    introducer: {
      term: "Introducer",
      meaning: "The member that a newcomer asks to let it in. It answers with its whole table.",
    },
    left: {
      term: "Left",
      meaning:
        "The record for a member that said goodbye. Like a Confirm, it takes the member out of the group.",
    },
    lifeguard: {
      term: "Lifeguard",
      meaning:
        "Additions to SWIM in memberlist. A node that may itself be slow waits longer, and a suspicion that others share ends sooner.",
    },
  },
  {
    node: {
      term: "节点",
      meaning: "集群中一个运行着的成员。它只知道自己的时钟，以及报文告诉它的事。",
    },
    table: {
      term: "成员表",
      meaning:
        "节点自己保存的成员名单，每个成员都记着一个状态，例如 Alive。各节点的成员表可以不同。",
    },
    tick: { term: "时刻", meaning: "时间的单位。除非课程另有说明，报文在路上要花一个时刻。" },
    heartbeat: {
      term: "心跳",
      meaning: "定时发出的报文，意思是“我还活着”。沉默太久的成员会被移除。",
    },
    watcher: {
      term: "监视者",
      meaning: "在环里接收某个节点心跳的邻居。心跳一停，它就通知其他节点。",
    },
    gossip: {
      term: "Gossip（流言）",
      meaning: "把听到的消息转告随机选出的成员，再由它们接着往下传。",
    },
    counter: {
      term: "计数",
      meaning: "Gossip 中，节点每发一次心跳就加一的数字。它不再上涨，别人就会移除这个节点。",
    },
    bytes: {
      term: "字节数",
      meaning: "报文的大小，按一个简单的模型计算：每个 40 字节，每带一条记录或一个计数再加 12。",
    },
    ghost: {
      term: "幽灵",
      meaning: "明明已经不在，却被旧消息重新写回成员表的成员。",
    },
    probe: { term: "探测", meaning: "对一个成员的检查：ping 问“你还在吗？”，ack 是回答。" },
    round: { term: "轮", meaning: "节点留给一次探测的 T 个时刻。到结束时还没有 ack，就怀疑目标。" },
    identity: {
      term: "探测标识",
      meaning: "同一次探测的报文都带着的标签。(A,1,B) 表示由 A 发起，是它的第 1 轮，目标是 B。",
    },
    suspect: {
      term: "Suspect（怀疑）",
      meaning: "成员没有回应探测时得到的记录。它仍在集群里，可以在期限之前反驳。",
    },
    partition: {
      term: "网络分区",
      meaning: "使一部分节点联系不上另一部分的网络故障。两边都还在运行。",
    },
    helper: {
      term: "协助者",
      meaning: "收到 ping-req 后，替别人 ping 目标并转发 ack 的节点。每轮最多 k 个。",
    },
    deadline: {
      term: "期限",
      meaning: "Suspect 变成 Confirm 的时间。每个节点各定各的：从接受这份怀疑算起，再过 Δ 个时刻。",
    },
    piggyback: {
      term: "捎带",
      meaning: "让消息搭上本来就要发出的探测报文。每个报文最多带 b 条更新。",
    },
    confirm: {
      term: "Confirm（确认移除）",
      meaning: "成员被移出集群后的记录。它是裁决，不是崩溃的证明。",
    },
    incarnation: {
      term: "化身号",
      meaning: "Alive(0) 里的那个数字，是只有成员自己才能提高的版本号，用来分辨消息的新旧。",
    },
    refutation: {
      term: "反驳",
      meaning: "被怀疑的节点作出的回应：提高自己的化身号，并宣布 Alive。",
    },
    "stale-timer": {
      term: "过时的定时器",
      meaning: "当初那份怀疑已经不成立的定时器。它照样会到点，但什么也不该做。",
    },
    tombstone: {
      term: "墓碑",
      meaning: "留在成员表里的 Confirm 或 Left。有它挡着，旧消息就无法让成员复活。",
    },
    update: { term: "更新", meaning: "关于某个成员的一条消息，例如“B 是 Suspect(0)”。" },
    buffer: { term: "缓冲区", meaning: "节点还要继续传播的更新。发送次数最少的排在最前面。" },
    budget: { term: "预算", meaning: "每条更新在一个节点上可以发送的次数 R。报文丢了也算一次。" },
    sync: {
      term: "同步",
      meaning: "用一个报文发送整张成员表。它能补上漏掉的消息，代价是每个成员一条记录。",
    },
    flaw: { term: "缺陷", meaning: "故意打开的一处错误，用来说明正确的规则为什么必不可少。" },
    merge: { term: "合并", meaning: "把收到的更新与已有的记录比较，留下胜出的那一条。" },
    rulebook: {
      term: "规则集",
      meaning: "决定哪条记录胜出的一套规则。共有三套：2002 年的 SWIM、化身号优先和 memberlist。",
    },
    accuser: { term: "指控者", meaning: "因为探测得不到回应而最先提出怀疑的节点。" },
    introducer: {
      term: "介绍人",
      meaning: "新成员请求加入时找的那个成员。它用整张成员表作答。",
    },
    left: {
      term: "Left（已离开）",
      meaning: "成员主动告别后的记录。和 Confirm 一样，它表示成员已不在集群里。",
    },
    lifeguard: {
      term: "Lifeguard",
      meaning:
        "memberlist 对 SWIM 的补充：节点发现可能是自己慢，就多等一会；一份怀疑得到别人佐证，期限就提前。",
    },
  },
);
