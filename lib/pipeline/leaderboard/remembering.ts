type Remember<T> = (key: string, version: string, make: () => Promise<T>) => Promise<T>;

/** Keeps the latest version under each of the last few keys. Two who ask at once share the work. */
export function remembering<T>(keys: number): Remember<T> {
  const kept = new Map<string, { version: string; value: Promise<T> }>();
  return (key, version, make) => {
    const earlier = kept.get(key);
    const entry = earlier?.version === version ? earlier : { version, value: make() };
    kept.delete(key);
    kept.set(key, entry);
    for (const oldest of [...kept.keys()].slice(0, -keys)) kept.delete(oldest);
    entry.value.catch(() => kept.get(key) === entry && kept.delete(key));
    return entry.value;
  };
}
