// The built-in lessons by path, each fetched when it is first wanted.

export const files = import.meta.glob<string>("../../lessons/**/*.toml", {
  query: "?raw",
  import: "default",
});
