// The editor's words, and the lesson that a new draft starts as.

import { words } from "../core/words.ts";

export const WORDS = words(
  {
    title: "Write a lesson",
    home: "‹ Lessons",
    drafts: "Drafts",
    untitled: "Untitled",
    fresh: "New",
    open: "Open…",
    save: "Save file",
    remove: "Delete",
    sure: (title: string) => `Delete the draft “${title}”?`,
    code: "Lesson file",
    preview: "Preview",
    blank: "The preview appears once the lesson has no error.",
    good: "Every move is legal, and every claim holds.",
    line: (line: number) => `Line ${line}`,
    large: "This lesson is large, so the preview waits.",
    held: "The preview shows an earlier version.",
    update: "Update the preview",
    kept: "The draft is kept in this browser.",
    unkept: "This browser cannot keep the draft. Save the file before you leave.",
    forked: "Another tab changed this draft. Both versions are now under Drafts.",
    tooBig: (name: string) => `“${name}” is larger than 1 MB, the limit for a lesson.`,
    notText: (name: string) => `“${name}” is not UTF-8 text.`,
    record: "● Record",
    recording: "Recording",
    hint: "Act in the preview: click a node’s name or a dashed arrow, or let time pass. Each action becomes a step, and so does each stretch of Play. The rulebook’s name opens the setup.",
    sentence: (step: number) => `What to say at new step ${step}`,
    append: "Add to this lesson",
    create: "Make a new lesson",
    discard: "Discard",
    showLast: "Show the last step",
    removeLast: "Remove the last step",
    sureRemoveLast: "Remove the last step and its sentence?",
    sureReplace: (steps: number) =>
      steps === 1
        ? "This replaces the last recorded step and its sentence. Go on?"
        : `This replaces the last ${steps} recorded steps and their sentences. Go on?`,
    sureDiscard: "Discard the recorded steps and their sentences?",
  },
  {
    title: "编写课程",
    home: "‹ 课程",
    drafts: "草稿",
    untitled: "未命名",
    fresh: "新建",
    open: "打开…",
    save: "保存文件",
    remove: "删除",
    sure: (title: string) => `要删除草稿“${title}”吗？`,
    code: "课程文件",
    preview: "预览",
    blank: "课程没有错误时，这里会显示预览。",
    good: "每个操作都合法，每条断言都成立。",
    line: (line: number) => `第 ${line} 行`,
    large: "这一课较大，预览不会自动更新。",
    held: "预览显示的是较早的版本。",
    update: "更新预览",
    kept: "草稿已保存在此浏览器中。",
    unkept: "此浏览器无法保存草稿，离开前请先保存文件。",
    forked: "另一个标签页修改了这份草稿。两个版本都已留在“草稿”中。",
    tooBig: (name: string) => `“${name}”超过了课程文件 1 MB 的上限。`,
    notText: (name: string) => `“${name}”不是 UTF-8 文本。`,
    record: "● 录制",
    recording: "录制中",
    hint: "在预览中操作：点一个节点名或一条虚线箭头，或者让时间前进。每个操作记为一步，每段连续播放也记为一步。点规则集的名字可以修改设置。",
    sentence: (step: number) => `新的第 ${step} 步的讲解`,
    append: "添加到这一课",
    create: "生成新的一课",
    discard: "放弃",
    showLast: "回到最后一步",
    removeLast: "删除最后一步",
    sureRemoveLast: "要删除最后一步及其讲解吗？",
    sureReplace: (steps: number) => `这会替换已录下的最后 ${steps} 步及其讲解。要继续吗？`,
    sureDiscard: "要放弃录下的步骤和讲解吗？",
  },
);

export const STARTER = words(
  `format = 1
title = "A lost ping"
say = "Three nodes, and each believes that all are alive."

[setup]
nodes = ["A", "B", "C"]

# A step plays its moves, then checks its claims.
[[step]]
say = "A probes B, and the ping is lost."
do = ["probe A B via C", "drop ping A->B"]

[[step]]
say = "A asks C for help, and B's ack comes back through C."
do = ["until 8"]
expect = ["A sees B alive 0"]
`,
  `format = 1
title = "丢失的 ping"
say = "三个节点，都认为大家还活着。"

[setup]
nodes = ["A", "B", "C"]

# 每一步先执行操作（do），再检查断言（expect）。
[[step]]
say = "A 探测 B，但 ping 丢了。"
do = ["probe A B via C", "drop ping A->B"]

[[step]]
say = "A 请 C 协助，B 的 ack 经由 C 传了回来。"
do = ["until 8"]
expect = ["A sees B alive 0"]
`,
);
