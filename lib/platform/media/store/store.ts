import { ExpectedError } from "@/lib/platform/errors";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface StoredFile {
  key: string;
  bytes: number;
  modifiedMs: number;
}

/** From `start` up to, and without, `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where every stored file is, by a key such as `ab/ab12…`. Nothing here holds a whole file in memory. */
export interface MediaStore {
  /** For messages: "the data folder", "the bucket clips at https://s3.example.org". */
  readonly name: string;
  /** The files below `folder`, which is a key's beginning without the slash after it, or all. In no set order. */
  list(folder?: string): AsyncGenerator<StoredFile>;
  /** Undefined where there is no such file. */
  find(key: string): Promise<StoredFile | undefined>;
  /** Fails with `not_found` where there is no such file. A reader may pause for any time, or never come back. */
  read(key: string, range?: ByteRange): AsyncGenerator<Buffer>;
  /** The file appears whole or not at all, and is durable once this returns. A chunk must not change once given. */
  write(key: string, chunks: Chunks): Promise<void>;
  /** The same, of a file from `withTemporaryFile`, which may be gone afterwards. */
  moveIn(key: string, file: string): Promise<void>;
  /** Does nothing where there is no such file. */
  remove(key: string): Promise<void>;
}

/** The file by which a database knows its store. It is none of the work, so `list` leaves it out. */
export const STORE_MARK = "store-id";

/** Keys are Undertone's own, and are safe as paths and in addresses. */
export function isKey(key: string): boolean {
  return key.split("/").every((part) => /^\w[\w.+-]*$/.test(part));
}

export function checkedKey(key: string): string {
  if (isKey(key)) return key;
  throw new Error(`"${key}" is not the key of a stored file.`);
}

/** Of a video or a release's file, which are stored under their SHA-256. */
export function keyOf(hash: string): string {
  if (!/^[\da-f]{64}$/.test(hash)) throw new Error(`"${hash}" is not a SHA-256 hash.`);
  return `${hash.slice(0, 2)}/${hash}`;
}

/** Without the key, which would tell a blind rater the file's hash. */
export function missingFrom(store: Pick<MediaStore, "name">): ExpectedError {
  return new ExpectedError("not_found", `A stored file is missing from ${store.name}.`);
}
