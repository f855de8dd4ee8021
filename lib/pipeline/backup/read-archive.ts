import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import tar from "tar-stream";
import { quoted } from "@/lib/formats/problem";
import { codeOf, ExpectedError, messageOf } from "@/lib/platform/errors";
import { whyUnreadable } from "../intake/local-files";
import { ENTRIES, hashOfEntry, tableOfEntry } from "./format";

export interface Entry {
  name: string;
  chunks: AsyncIterable<Buffer>;
  /** All of it, for any entry but a stored file. */
  whole(): Promise<Buffer>;
  /** Reads what is left, and returns the SHA-256 of all of it. */
  finish(): Promise<string>;
}

export const LARGEST_IN_MEMORY = 256 * 1024 * 1024;
const CHUNK_BYTES = 512 * 1024;
const GZIP = "1f8b";

export function notABackup(
  file: string,
  advice = "It has to be a file that `undertone backup` wrote.",
): ExpectedError {
  return new ExpectedError("invalid", `${file} is not a backup of Undertone. ${advice}`);
}

export function damaged(file: string, cause: string): ExpectedError {
  return new ExpectedError("invalid", `${file} is damaged: ${cause}. Use another copy of it.`);
}

export function cutOff(file: string): ExpectedError {
  return new ExpectedError(
    "invalid",
    `${file} is cut off: its end is missing. Copy it again, or use another.`,
  );
}

function unreadable(file: string, error: unknown): ExpectedError {
  return new ExpectedError("invalid", `${file}: ${whyUnreadable(error)}`);
}

export async function sizeOfArchive(file: string): Promise<number> {
  const found = await stat(file).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  if (found.isDirectory())
    throw notABackup(file, "It is a folder: name the file that `undertone backup` wrote.");
  if (!found.isFile()) throw notABackup(file, "A backup is read twice, so it cannot come from a pipe.");
  if (found.size === 0) throw notABackup(file, "It is empty.");
  return found.size;
}

/** Names are never used as paths. One that no backup has still shows that this one has been meddled with. */
function requireOwn(file: string, { name, type }: tar.Headers): void {
  const isKnown = Object.values<string>(ENTRIES).includes(name) || (tableOfEntry(name) ?? hashOfEntry(name));
  if (isKnown && type === "file") return;
  const what = type === "file" ? quoted(name) : `the ${type ?? "entry"} ${quoted(name)}`;
  throw new ExpectedError(
    "invalid",
    `${file} holds ${what}, which no backup does. It is not safe to restore.`,
  );
}

/** The entries in order. What a reader leaves of one is skipped. `onRead` may throw to stop the reading. */
export async function* readArchive(file: string, onRead?: (bytes: number) => void): AsyncGenerator<Entry> {
  const source = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  const extractor = tar.extract();
  let beginning: string | undefined;
  let last: string | undefined;
  source.once("data", (chunk) => (beginning = chunk.slice(0, 2).toString("hex")));
  source.on("error", (error) => extractor.destroy(error)).pipe(extractor);

  function explain(error: unknown): ExpectedError {
    if (codeOf(error)) return unreadable(file, error);
    if (last === undefined)
      return notABackup(file, beginning === GZIP ? "If you compressed one, gunzip it first." : undefined);
    if (/end of data/.test(messageOf(error))) return cutOff(file);
    return damaged(file, `what follows ${last} cannot be read`);
  }

  async function* explained<T>(values: AsyncIterable<T>): AsyncGenerator<T> {
    try {
      yield* values;
    } catch (error) {
      throw explain(error);
    }
  }

  function entryOf({ name, size = 0 }: tar.Headers, content: AsyncIterable<Buffer>): Entry {
    const hash = createHash("sha256");
    const chunks = (async function* () {
      for await (const chunk of explained(content)) {
        onRead?.(chunk.length);
        hash.update(chunk);
        yield chunk;
      }
    })();
    return {
      name,
      chunks,
      whole() {
        if (size > LARGEST_IN_MEMORY) throw damaged(file, `${name} is far too large`);
        return buffer(chunks);
      },
      async finish() {
        while (!(await chunks.next()).done);
        return hash.copy().digest("hex");
      },
    };
  }

  try {
    for await (const content of explained(extractor)) {
      if (last === undefined && content.header.name !== ENTRIES.manifest) throw notABackup(file);
      requireOwn(file, content.header);
      last = content.header.name;
      const entry = entryOf(content.header, content);
      yield entry;
      await entry.finish();
    }
  } finally {
    source.destroy();
    extractor.destroy();
  }
}
