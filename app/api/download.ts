/** RFC 6266: a plain name for old clients, and the real one percent-encoded. */
function attachment(fileName: string): string {
  // A mark of direction could make a name seem to end in another extension.
  const safe = fileName.replace(/[\p{Cc}\p{Bidi_Control}/\\:*?"<>|'()]/gu, "-");
  return `attachment; filename="${safe.replace(/[^\w. -]/g, "_")}"; filename*=UTF-8''${encodeURIComponent(safe)}`;
}

/** A file, whole or streamed. */
export function download(
  fileName: string,
  chunks: string | AsyncGenerator<string | Uint8Array>,
  headers: Record<string, string>,
): Response {
  return new Response(typeof chunks === "string" ? chunks : streamOf(chunks), {
    headers: { ...headers, "content-disposition": attachment(fileName), "cache-control": "no-store" },
  });
}

/** A chunk is fetched only when the client has taken the one before. */
function streamOf(chunks: AsyncGenerator<string | Uint8Array>): ReadableStream<Uint8Array> {
  return new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(typeof next.value === "string" ? Buffer.from(next.value) : next.value);
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
}
