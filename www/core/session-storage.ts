// Session storage, which a frame may forbid and which may be full.

/** Returns nothing if the browser refuses. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
