import path from "node:path";
import type { Readable } from "node:stream";
import { DataStore, ERRORS, type KvStore, Upload } from "@tus/server";
import pLimit from "p-limit";
import { mediaStore } from "@/lib/platform/media/store/current";
import { inParts } from "@/lib/platform/media/store/in-parts";
import type { Shelf } from "./shelf";

/** So much is in memory for each upload, and is sent again after its web process is killed. */
export const PIECE_BYTES = 4 * 1024 * 1024;
const REMOVALS_AT_ONCE = 16;

interface Piece {
  key: string;
  start: number;
  end: number;
}

async function piecesOf(id: string): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for await (const { key, bytes } of mediaStore().list(`uploads/${id}`)) {
    const start = Number.parseInt(path.posix.basename(key));
    pieces.push({ key, start, end: start + bytes });
  }
  return pieces.sort((a, b) => a.start - b.start);
}

async function offsetOf(id: string): Promise<number> {
  return (await piecesOf(id)).reduce(
    (offset, { start, end }) => (start <= offset ? Math.max(offset, end) : offset),
    0,
  );
}

/** A request that lost its lock may still have written a piece, so pieces can overlap. They hold the same bytes. */
async function* joined(id: string): AsyncGenerator<Buffer> {
  let offset = 0;
  for (const { key, start, end } of await piecesOf(id)) {
    if (start > offset || end <= offset) continue;
    yield* mediaStore().read(key, { start: offset - start, end: end - start });
    offset = end;
  }
}

/** Ends where the sender broke off, so that what has arrived is kept. tus reports the break itself. */
async function* untilBroken(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    yield* body;
  } catch {
    return;
  }
}

class PieceStore extends DataStore {
  override extensions = ["creation", "creation-with-upload", "termination", "expiration"];

  constructor(
    private readonly rows: KvStore,
    private readonly keptForMs: number,
  ) {
    super();
  }

  override getExpiration(): number {
    return this.keptForMs;
  }

  override async getUpload(id: string): Promise<Upload> {
    const upload = await this.rows.get(id);
    if (!upload) throw Object.assign(new Error("No such upload"), ERRORS.FILE_NOT_FOUND);
    const { size, creation_date } = upload;
    return new Upload({ id, size, creation_date, offset: await offsetOf(id) });
  }

  override async write(body: Readable, id: string, offset: number): Promise<number> {
    // Left open on a failure here, or tus would take the store's fault for the sender's.
    const arriving = untilBroken(body.iterator({ destroyOnReturn: false }));
    let start = offset;
    for await (const { chunks, bytes } of inParts(arriving, PIECE_BYTES)) {
      if (bytes > 0) await mediaStore().write(`uploads/${id}/${start}-${start + bytes}`, chunks);
      start += bytes;
    }
    return start;
  }

  override remove(id: string): Promise<void> {
    return this.rows.delete(id);
  }
}

/** A bucket cannot add to a file, so an upload is many, named by their place in it. Any web process can go on. */
export const BUCKET_SHELF: Shelf = {
  open: (rows, keptForMs) => Promise.resolve(new PieceStore(rows, keptForMs)),
  offsetOf,
  sourceOf: ({ id, fileName, bytes }) => ({ fileName, size: bytes, bytes: joined(id) }),
  async remove(id) {
    await pLimit(REMOVALS_AT_ONCE).map(await piecesOf(id), ({ key }) => mediaStore().remove(key));
  },
};
