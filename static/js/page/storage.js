// Storage can be full, or switched off. The pages still work without it.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
