// Generated lessons, larger than any in the course.

export const lesson = (setup, steps = []) => `format = 1\n[setup]\n${setup}\n${steps.join("")}`;

/** So many steps of so many ticks. */
export const until = (count, ticks, say = "") =>
  Array.from(
    { length: count },
    (_, step) => `[[step]]\nsay = "${say}"\ndo = ["until ${(step + 1) * ticks}"]\n`,
  );

export const automatic = (nodes) =>
  `nodes = ${nodes}\nrounds = "shuffled"\nloss = 0.01\nsuspicion_timeout = 60\nretransmits = 9`;

/** Each with its name, its text and its number of steps. */
export const LARGE = [
  ["5 nodes, 10,000 events", lesson(automatic(5), until(400, 10)), 400],
  ["64 nodes, 100,000 events", lesson(automatic(64), until(400, 8)), 400],
  ["a 1 MB lesson of 1,000 steps", lesson(automatic(5), until(1000, 8, "word ".repeat(190))), 1000],
];
