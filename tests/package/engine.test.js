// The Node engine, against the command line where both can answer.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { check, lab, lessons, open, Refusal } from "swimscope";

const PROGRAM = `${process.env.CARGO_TARGET_DIR ?? "target"}/debug/swimscope`;
const native = (call) =>
  JSON.parse(execFileSync(PROGRAM, [...call.split(" "), "--json"], { maxBuffer: 1e8 }));

test("every built-in lesson checks, and ends as it does natively", async () => {
  assert.ok(lessons.length > 30);
  for (const name of lessons) {
    await check(name);
    const lesson = await open(name);
    const [{ steps }] = lesson.endings;
    if (steps === 0) continue;
    lesson.goto(steps);
    const { now, nodes, in_flight } = native(`run ${name}`).steps.at(-1);
    const ours = lesson.snapshot();
    assert.deepEqual([ours.now, ours.nodes, ours.in_flight], [now, nodes, in_flight], name);
  }
});

test("a refusal gives its cause and line, in the language asked for", async () => {
  const source = 'format = 1\n[[step]]\nexpect = ["A sees B suspect"]';
  await assert.rejects(check(source), { name: "Refusal", line: 3, message: /A sees B suspect/ });
  await assert.rejects(open("nowhere", "zh"), { message: "没有名为“nowhere”的课程。" });
  await assert.rejects(
    check('format = 1\n[challenge]\nuntil = 9\never = "A sees B suspect"'),
    Refusal,
  );
  assert.throws(() => lab("detection", { nodes: 1 }), { name: "Refusal", message: /nodes/ });
});

test("what is refused changes nothing", async () => {
  const lesson = await open("refutation");
  lesson.goto(2);
  const before = lesson.snapshot();
  for (const refused of [
    () => lesson.play("resume B"),
    () => lesson.goto(99),
    () => lesson.goto(-1),
    () => lesson.goto(1, "never"),
    () => lesson.explore({ until: 40, late: 5000 }),
  ])
    assert.throws(refused, Refusal);
  assert.deepEqual(lesson.snapshot(), before);
});

test("a join under gossip ends as it does natively, in JSON and in text", async () => {
  const source = `format = 1
    setup = { detector = "gossip", outside = "C" }
    step = [{ do = ["join C via A as 7", "until 1"] }]`;
  const lesson = await open(source);
  assert.deepEqual(lesson.snapshot().nodes.C.table, {});
  lesson.goto(1);
  assert.throws(() => lesson.play("leave C"), { name: "Refusal", message: /gossip.*leave/ });
  const run = (...options) =>
    `${execFileSync(PROGRAM, ["run", "-", ...options], { input: source })}`;
  const { nodes, in_flight, sent } = JSON.parse(run("--json")).steps[0];
  const ours = lesson.snapshot();
  assert.deepEqual([ours.nodes, ours.in_flight], [nodes, in_flight]);
  assert.equal(nodes.A.table.C.counter, 7);
  // A join with one counter, two heartbeats with two, and the answer with three.
  assert.deepEqual(sent, { packets: 4, bytes: 4 * 40 + 8 * 12 });
  assert.match(run(), /A \(running\) \| A Alive counter 1 \|.* C Alive counter 7 until 145 \|/);
});

test("a chance is saved with all its digits, and no exponent", async () => {
  for (const loss of ["1", "0.30000000000000004", "0.000001", "0.0000001", "0.00000000125"]) {
    const lesson = await open(`format = 1\n[setup]\nloss = ${loss}`);
    assert.equal(lesson.save().match(/loss = (.*)/)[1], loss);
  }
});

test("the explorer's runs replay to their outcomes", async () => {
  const lesson = await open("refutation");
  lesson.goto(6, "same-tick-packet");
  const { complete, outcomes } = lesson.explore({ until: 31 });
  const ends = outcomes.map(({ moves }) => {
    lesson.goto(6, "same-tick-packet");
    for (const move of moves) lesson.play(move);
    return lesson.snapshot().nodes.C.table.B.state;
  });
  assert.deepEqual([complete, ends], [true, ["alive", "confirmed"]]);
});

test("the lab reads a chance as people type it", () => {
  for (const loss of [".2", "20%", "０．２"])
    assert.equal(lab("load", { loss, trials: 1 }).theory, native("lab load --loss 0.2").theory);
});

test("one seed gives the lab one result, here and natively", () => {
  const ours = lab("false-suspicion", { trials: 500, seed: 7, loss: 0.15 });
  const theirs = native("lab false-suspicion --trials 500 --seed 7 --loss 0.15");
  assert.ok(ours.measured > 0);
  assert.deepEqual([ours.measured, ours.theory], [theirs.measured, theirs.theory]);
});
