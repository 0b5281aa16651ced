// Between the setup's fields, as people type them, and a lesson file.

import type { Engine, Refutation, Rounds, SideView } from "../core/engine.ts";
import { RULEBOOKS } from "../parts/rulebooks.ts";

export type Fields = Record<string, string>;

const SWITCH = ["true", "false"];

export const CHOICES: Record<string, string[]> = {
  rules: Object.keys(RULEBOOKS),
  rounds: ["scripted", "random", "shuffled"] satisfies Rounds[],
  refutation: ["jump", "increment"] satisfies Refutation[],
  tell_accuser: SWITCH,
  lifeguard: SWITCH,
};

const LISTS = ["nodes", "flaws"];
const BY_NODE = ["round_offsets", "clock_offsets", "incarnations"];

export function fieldsOf({ setup }: Pick<SideView, "setup">): Fields {
  const plain = (key: string, toml: string) => {
    if (LISTS.includes(key))
      return toml
        .replace(/^\[["']?|["']?\]$/g, "")
        .split(/["'], ["']/)
        .join(" ");
    if (key === "latency") return toml.replace(/^\[(\d+), (\d+)\]$/, "$1-$2");
    return toml.replace(/^["{] ?| ?["}]$/g, "");
  };
  return Object.fromEntries(setup.map(([key, toml]) => [key, plain(key, toml)]));
}

function toml(key: string, typed: string): string {
  const text = typed.normalize("NFKC").trim();
  const number = (text: string) =>
    /^-?\d+(\.\d+)?$/.test(text) ? `${Number(text)}` : JSON.stringify(text);
  if (LISTS.includes(key) && !/^\d+$/.test(text))
    return JSON.stringify(typed.trim().split(/[\s,，、]+/));
  if (BY_NODE.includes(key)) {
    const pairs = text.split(",").map((pair) => pair.split(/[=:]/).map((it) => it.trim()));
    const entry = ([node = "", value = ""]: string[]) =>
      `${JSON.stringify(node.replace(/^"|"$/g, ""))} = ${number(value)}`;
    return `{ ${pairs.map(entry).join(", ")} }`;
  }
  const range = key === "latency" && text.match(/^\[?(\d+)\s*[-–,~]\s*(\d+)\]?$/);
  if (range) return `[${range.slice(1).map(number)}]`;
  return SWITCH.includes(text) ? text : number(text.replace(/^\./, "0."));
}

/** An empty field keeps its default. */
function lines(fields: Fields): string {
  const set = Object.entries(fields).filter(([, typed]) => typed.trim());
  return set.map(([key, typed]) => `${key} = ${toml(key, typed)}\n`).join("");
}

/** A lesson with this setup and no steps. */
export const sandboxWith = (fields: Fields): string =>
  `format = 1\ntitle = { en = "Sandbox", zh = "沙盒" }\n\n[setup]\n${lines(fields)}`;

/** The fields whose meaning depends on another. */
const DEPENDENTS = { nodes: BY_NODE, rules: ["flaws"] };

/** Lays what was typed over a setup. The untouched fields lose whatever no longer applies. */
export function withTyped(engine: Engine, setup: Fields, typed: Fields): Fields {
  const fields = { ...setup, ...typed };
  const pick = (from: Fields, keys: string[]): Fields =>
    Object.fromEntries(keys.map((key) => [key, from[key] ?? ""]));
  for (const [key, dependents] of Object.entries(DEPENDENTS)) {
    const untouched = dependents.filter((it) => !(it in typed));
    try {
      const fitted = engine.fit_setup(lines(pick(fields, [key, ...untouched])));
      Object.assign(fields, pick(fieldsOf({ setup: fitted }), untouched));
    } catch {
      // The field that they depend on is refused, and the dialog says so there.
    }
  }
  return fields;
}

export const keyOnLine = (source: string, line = 0): string | undefined =>
  source.split("\n")[line - 1]?.split(" ")[0];
