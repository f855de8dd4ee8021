import { open, stat } from "node:fs/promises";
import parseRange from "range-parser";
import type { StoredVideo } from "@/lib/pipeline/intake/playback";
import { codeOf, ExpectedError } from "@/lib/platform/errors";

const CHUNK_BYTES = 512 * 1024;

/**
 * Reads a chunk only when the client asks for one. The file is open just for that read, because a seek
 * abandons a response, and nothing guarantees that its stream is then cancelled.
 */
function bytesOf(file: string, start: number, end: number): ReadableStream<Uint8Array> {
  let position = start;
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, end + 1 - position));
    const handle = await open(file);
    const { bytesRead } = await handle.read(chunk, 0, chunk.length, position).finally(() => handle.close());
    position += bytesRead;
    controller.enqueue(chunk.subarray(0, bytesRead));
    if (bytesRead === 0 || position > end) controller.close();
  }
  return new ReadableStream({ pull }, { highWaterMark: 0 });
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

async function sizeOf(file: string): Promise<number> {
  try {
    return (await stat(file)).size;
  } catch (error) {
    if (codeOf(error) !== "ENOENT") throw error;
    throw new ExpectedError("not_found", "This clip's video is missing from the data folder.");
  }
}

export async function videoResponse(request: Request, video: StoredVideo): Promise<Response> {
  const size = await sizeOf(video.path);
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
  const body = request.method === "HEAD" ? null : bytesOf(video.path, start, end);
  return new Response(body, { status: range ? 206 : 200, headers });
}
