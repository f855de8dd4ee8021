import type { Collection } from "@/lib/formats/collection/collection";

export function filesOf(texts: Record<string, string>): Collection {
  return {
    sizes: new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.byteLength(text)])),
    read: async (path) => Buffer.from(texts[path]),
    secondsOf: async () => undefined,
  };
}
