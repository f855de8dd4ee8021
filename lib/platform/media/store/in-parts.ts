import type { Chunks } from "./store";

export interface Part {
  chunks: Uint8Array[];
  bytes: number;
}

/** Gathers chunks into parts of exactly `size` bytes, without copying them. The last is shorter, and may be empty. */
export async function* inParts(chunks: Chunks, size: number): AsyncGenerator<Part> {
  let part: Part = { chunks: [], bytes: 0 };
  for await (let chunk of chunks) {
    while (chunk.length > 0) {
      const taken = chunk.subarray(0, size - part.bytes);
      chunk = chunk.subarray(taken.length);
      part.chunks.push(taken);
      part.bytes += taken.length;
      if (part.bytes < size) continue;
      yield part;
      part = { chunks: [], bytes: 0 };
    }
  }
  yield part;
}
