/** How a caller follows a backup or a restore, and stops it. */
export interface Watch {
  signal?: AbortSignal;
  /** `database` counts rows, and the others bytes. */
  onProgress?: (stage: "checking" | "database" | "files", done: number, total: number) => void;
}

/** Returns the function that adds to a stage's count, and throws once the work has been called off. */
export function counter(
  { signal, onProgress }: Watch,
  stage: Parameters<NonNullable<Watch["onProgress"]>>[0],
  total: number,
): (more: number) => void {
  let done = 0;
  return (more) => {
    signal?.throwIfAborted();
    done += more;
    onProgress?.(stage, Math.min(done, total), total);
  };
}

export async function* counting(
  chunks: AsyncIterable<Buffer>,
  count: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    count(chunk.length);
    yield chunk;
  }
}
