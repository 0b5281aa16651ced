// dist/lesson.schema.json, in a validator.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { parse } from "smol-toml";
import { check, open } from "swimscope";

const validate = new Ajv().compile(JSON.parse(readFileSync("dist/lesson.schema.json")));

test("every built-in lesson and example validates", () => {
  const files = [
    ...readdirSync("lessons", { recursive: true }).map((name) => `lessons/${name}`),
    ...readdirSync("examples").map((name) => `examples/${name}`),
  ].filter((name) => name.endsWith(".toml"));
  assert.ok(files.length > 40);
  for (const file of files)
    assert.ok(validate(parse(readFileSync(file, "utf8"))), JSON.stringify([file, validate.errors]));
});

test("a saved run validates", async () => {
  const lesson = await open("refutation");
  lesson.goto(5, "late");
  lesson.play("crash B");
  assert.ok(validate(parse(lesson.save())), JSON.stringify(validate.errors));
});

for (const bad of [
  'title = "No format"',
  "format = 2",
  'format = 1\ntitel = "A typo"',
  'format = 1\ntitle = { fr = "Non" }',
  'format = 1\nsetup.rules = "raft"',
  "format = 1\nsetup.nodes = 65",
  "format = 1\nsetup.loss = 1.5",
  "format = 1\nsetup.period = -1",
  "format = 1\n[[fork]]\n[[fork.step]]\ndo = [3]",
]) {
  test(`the schema and the reader both refuse ${JSON.stringify(bad)}`, async () => {
    assert.equal(validate(parse(bad)), false);
    await assert.rejects(check(bad));
  });
}
