import { mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { codeOf } from "@/lib/platform/errors";
import { flush, INCOMING, statIfThere, withTemporaryFile } from "../scratch";
import {
  type ByteRange,
  checkedKey,
  type Chunks,
  isKey,
  type MediaStore,
  missingFrom,
  STORE_MARK,
  type StoredFile,
} from "./store";

const CHUNK_BYTES = 512 * 1024;

/** The store in the data folder. A linked video is a symbolic link in it, and reads as the file that it names. */
export class FolderStore implements MediaStore {
  readonly name = "the data folder";

  constructor(private readonly root: string) {}

  pathOf(key: string): string {
    return path.join(this.root, checkedKey(key));
  }

  async *list(folder?: string): AsyncGenerator<StoredFile> {
    const place = folder === undefined ? this.root : this.pathOf(folder);
    const entries = await readdir(place, { withFileTypes: true }).catch((error: unknown) => {
      if (codeOf(error) === "ENOENT") return [];
      throw error;
    });
    for (const entry of entries) {
      const key = folder === undefined ? entry.name : `${folder}/${entry.name}`;
      if (key === INCOMING || key === STORE_MARK || !isKey(key)) continue;
      if (entry.isDirectory()) {
        yield* this.list(key);
      } else {
        const found = await this.find(key);
        if (found) yield found;
      }
    }
  }

  async find(key: string): Promise<StoredFile | undefined> {
    const found = await statIfThere(this.pathOf(key));
    return found && { key, bytes: found.size, modifiedMs: Math.round(found.mtimeMs) };
  }

  async *read(key: string, range?: ByteRange): AsyncGenerator<Buffer> {
    const found = await this.find(key);
    if (!found) throw missingFrom(this);
    const end = Math.min(range?.end ?? Infinity, found.bytes);
    for (let position = range?.start ?? 0; position < end;) {
      const chunk = Buffer.alloc(Math.min(CHUNK_BYTES, end - position));
      // Open just for this read, because nothing guarantees that a reader which has lost interest says so.
      const handle = await open(this.pathOf(key));
      const { bytesRead } = await handle.read(chunk, 0, chunk.length, position).finally(() => handle.close());
      if (bytesRead === 0) return;
      position += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  }

  write(key: string, chunks: Chunks): Promise<void> {
    return withTemporaryFile(async (file) => {
      await writeFile(file, chunks);
      await this.moveIn(key, file);
    });
  }

  async moveIn(key: string, file: string): Promise<void> {
    const target = this.pathOf(key);
    await mkdir(path.dirname(target), { recursive: true });
    await flush(file, "r+");
    await rename(file, target);
    await flush(path.dirname(target), "r");
    await flush(this.root, "r");
  }

  async remove(key: string): Promise<void> {
    await rm(this.pathOf(key), { force: true });
  }
}
