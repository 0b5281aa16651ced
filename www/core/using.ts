// Wasm memory is not collected until the event loop turns, so a loop of calls must free it.

/** Calls `use` with a wasm object, and frees the object afterwards. */
export function using<T extends { free(): void }, U>(held: T, use: (held: T) => U): U {
  try {
    return use(held);
  } finally {
    held.free();
  }
}
