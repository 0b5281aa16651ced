// The lab's own words. Experiments bring theirs from the core.

import { words } from "../core/words.ts";

export const WORDS = words(
  {
    experiment: "Experiment",
    share: "Share",
    other: "中文",
    save: (format: string) => `Download as ${format}`,
    plots: "Plots",
    controls: "Parameters",
    more: "More",
    off: "off",
    reseed: "New seed",
    reset: "Reset",
    theory: "theory",
    interval: (low: string, high: string) => `95%: ${low} to ${high}`,
    whisker: "95% interval",
    assumed: "Assumed",
    trials: (done: string, all: string) => `${done} of ${all} trials`,
    stop: "Stop",
    resume: "Go on",
    open: (what: string) => `Step through ${what.toLowerCase()}`,
    picks: "All 256 picks, n = 5",
    picksKey: (hits: number, all: number) =>
      `A has crashed. Each box is whom B, C, D and E pick: ${hits} of ${all} include A.`,
    picksSeen: "Underline: how often the trials began this way.",
    period: (now: string, end: string) => `Period ${now} of ${end}`,
    play: "Play",
    pause: "Pause",
    restart: "Restart",
    speed: "Speed",
    rate: (periods: number) => `${periods} ${periods === 1 ? "period" : "periods"}/s`,
    watch: "Watch node",
    crash: "Crash it",
    slow: "Slow it",
    slowHint: "Packets reach it a period late",
    cut: (first: number, last: number) =>
      first === last ? "Cut it off" : `Cut off ${first} to ${last}`,
    mend: "Mend the cut",
    pixels: (node: number) => `One pixel a node, by what it believes of node ${node}`,
    legend: ["Alive", "Suspect", "Confirm", "Alive again", "Crashed"],
  },
  {
    experiment: "实验",
    share: "分享",
    other: "English",
    save: (format: string) => `下载为 ${format}`,
    plots: "图表",
    controls: "参数",
    more: "更多",
    off: "关",
    reseed: "换个种子",
    reset: "重置",
    theory: "理论值",
    interval: (low: string, high: string) => `95% 区间：${low} 到 ${high}`,
    whisker: "95% 区间",
    assumed: "假设",
    trials: (done: string, all: string) => `${done} / ${all} 次试验`,
    stop: "停止",
    resume: "继续",
    open: (what: string) => `逐步查看${what}`,
    picks: "五个节点的全部 256 种选法",
    picksKey: (hits: number, all: number) =>
      `A 已崩溃。每格是 B、C、D、E 各自选中的目标：${all} 种中有 ${hits} 种包含 A。`,
    picksSeen: "下划线：试验以这种选法开始的次数。",
    period: (now: string, end: string) => `第 ${now} / ${end} 个周期`,
    play: "播放",
    pause: "暂停",
    restart: "重新开始",
    speed: "速度",
    rate: (periods: number) => `每秒 ${periods} 个周期`,
    watch: "观察节点",
    crash: "让它崩溃",
    slow: "让它变慢",
    slowHint: "发给它的报文晚到一个周期",
    cut: (first: number, last: number) => (first === last ? "隔离它" : `隔离 ${first} 到 ${last}`),
    mend: "恢复连通",
    pixels: (node: number) => `每个像素是一个节点，颜色表示它对节点 ${node} 的看法`,
    legend: ["Alive", "Suspect", "Confirm", "恢复 Alive", "已崩溃"],
  },
);

export type Words = (typeof WORDS)["en"];

const DIGITS = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** Four significant digits, or all of a whole number. */
export const digits = (number: number): string => DIGITS.format(number);
