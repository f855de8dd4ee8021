import parseRange from "range-parser";
import type { StoredVideo } from "@/lib/pipeline/intake/playback";
import { mediaStore } from "@/lib/platform/media/store/current";

/** Reads a chunk only when the client asks for one. */
function bytesOf(key: string, start: number, end: number): ReadableStream<Uint8Array> {
  const chunks = mediaStore().read(key, { start, end: end + 1 });
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const next = await chunks.next();
    if (next.done) controller.close();
    else controller.enqueue(next.value);
  }
  async function cancel(): Promise<void> {
    await chunks.return(undefined);
  }
  return new ReadableStream({ pull, cancel }, { highWaterMark: 0 });
}

/** Undefined means the whole file: a server may ignore a Range header that is malformed, stale or in parts. */
function rangeOf(headers: Headers, size: number, etag: string): parseRange.Range | "outside" | undefined {
  const header = headers.get("range");
  if (!header?.startsWith("bytes=") || (headers.get("if-range") ?? etag) !== etag) return undefined;
  // A suffix that is longer than the file means all of it.
  if (Number(/^bytes=-(\d+)$/.exec(header)?.[1]) > size) return { start: 0, end: size - 1 };
  const ranges = parseRange(size, header, { combine: true });
  if (ranges === -1) return "outside";
  return ranges === -2 || ranges.length > 1 ? undefined : ranges[0];
}

export function videoResponse(request: Request, video: StoredVideo): Response {
  const size = video.bytes;
  const etag = `"${video.hash}"`;
  const headers = new Headers({
    "accept-ranges": "bytes",
    "cache-control": "private, max-age=3600",
    "x-content-type-options": "nosniff",
    etag,
  });
  if (request.headers.get("if-none-match")?.includes(etag))
    return new Response(null, { status: 304, headers });

  const range = rangeOf(request.headers, size, etag);
  if (range === "outside") {
    headers.set("content-range", `bytes */${size}`);
    headers.set("cache-control", "no-store");
    return new Response(null, { status: 416, headers });
  }
  const { start, end } = range ?? { start: 0, end: size - 1 };
  headers.set("content-type", video.contentType);
  headers.set("content-length", String(end - start + 1));
  if (range) headers.set("content-range", `bytes ${start}-${end}/${size}`);
  const body = request.method === "HEAD" ? null : bytesOf(video.key, start, end);
  return new Response(body, { status: range ? 206 : 200, headers });
}
