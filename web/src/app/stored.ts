/** The browser's storage. Where it is blocked or full, pages work on without it. */
export const stored = {
  get: (key: string) => attempt(() => localStorage.getItem(key)) ?? null,
  set: (key: string, value: string) => attempt(() => localStorage.setItem(key, value)),
  remove: (key: string) => attempt(() => localStorage.removeItem(key)),
  keys: (prefix: string) => (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix)),
};

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
