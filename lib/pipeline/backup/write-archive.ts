import { createHash, randomBytes } from "node:crypto";
import { type FileHandle, link, lstat, open, rename, rm, statfs, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import tar from "tar-stream";
import { formatBytes } from "@/lib/formats/byte-size";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { flush } from "@/lib/platform/media/scratch";
import { ENTRIES } from "./format";

export interface ArchiveWriter {
  add(name: string, content: Buffer): Promise<void>;
  /** Returns the SHA-256 of what it was given. */
  stream(name: string, bytes: number, chunks: AsyncIterable<Buffer>): Promise<string>;
  /** Refuses early, since filling the database's disk would stop everyone's work. */
  requireRoom(bytes: number): Promise<void>;
}

const FAULTS: Partial<Record<string, string>> = {
  ENOSPC: "its disk is full",
  EDQUOT: "your share of its disk is full",
  EFBIG: "its disk does not take a file this large",
  EIO: "its disk has failed, or was taken away",
  EROFS: "its disk is read-only",
  EACCES: "you have no permission there",
  EPERM: "you have no permission there",
  ENOENT: "there is no such folder",
  ENOTDIR: "part of its path is a file",
  ENAMETOOLONG: "its name is too long",
};

function cannotWrite(file: string, cause: string): ExpectedError {
  return new ExpectedError("unavailable", `Cannot write ${file}: ${cause}. No backup was made.`);
}

function blaming(file: string): (error: unknown) => never {
  return (error) => {
    const fault = FAULTS[codeOf(error) ?? ""];
    throw fault ? cannotWrite(file, fault) : error;
  };
}

async function requireFree(file: string, replaces: boolean): Promise<void> {
  const found = await lstat(file).catch(() => undefined);
  if (found ? !found.isFile() : file.endsWith(path.sep)) {
    throw new ExpectedError("invalid", `${file} is not an ordinary file. Name one, such as undertone.tar.`);
  }
  if (found && !replaces) {
    throw new ExpectedError("conflict", `${file} exists. Choose another name, or replace it with --force.`);
  }
}

async function putInPlace(unfinished: string, file: string, replaces: boolean): Promise<void> {
  try {
    // Unlike a rename, a link never replaces what came there meanwhile. Not every disk has links.
    await link(unfinished, file);
  } catch {
    await requireFree(file, replaces);
    await rename(unfinished, file);
  }
  // Nor does every disk sync a folder.
  await flush(path.dirname(file), "r").catch(() => undefined);
}

async function pack<T>(
  file: string,
  handle: FileHandle,
  fill: (archive: ArchiveWriter) => Promise<T>,
): Promise<T> {
  const packer = tar.pack();
  const checksums: string[] = [];
  let diskFault: unknown;
  const written = writeFile(handle, packer).catch((error: unknown) => (diskFault = error));

  async function stream(
    name: string,
    size: number,
    chunks: AsyncIterable<Buffer> | Buffer[],
  ): Promise<string> {
    const hash = createHash("sha256");
    async function* hashed(): AsyncGenerator<Buffer> {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
      }
    }
    await pipeline(hashed(), packer.entry({ name, size, mode: 0o600 }));
    const checksum = hash.digest("hex");
    checksums.push(`${checksum}  ${name}\n`);
    return checksum;
  }

  const archive: ArchiveWriter = {
    stream,
    async add(name, content) {
      await stream(name, content.length, [content]);
    },
    async requireRoom(bytes) {
      const { bavail, bsize, blocks } = await statfs(path.dirname(file));
      // Some network disks report no size at all.
      if (blocks === 0 || bavail * bsize > bytes) return;
      const free = formatBytes(bavail * bsize);
      throw cannotWrite(file, `it needs over ${formatBytes(bytes)}, and its disk has ${free} free`);
    },
  };

  try {
    const result = await fill(archive);
    await archive.add(ENTRIES.checksums, Buffer.from(checksums.join("")));
    packer.finalize();
    await written;
    if (diskFault) blaming(file)(diskFault);
    await handle.sync().catch(blaming(file));
    return result;
  } catch (error) {
    packer.destroy();
    await written;
    // An entry fails with a cause of its own when the disk under it has.
    if (FAULTS[codeOf(diskFault) ?? ""]) blaming(file)(diskFault);
    throw error;
  }
}

/** A tar file for its owner alone, which appears under its name whole and on disk, or not at all. */
export async function writeArchive<T>(
  file: string,
  { replaces = false }: { replaces?: boolean },
  fill: (archive: ArchiveWriter) => Promise<T>,
): Promise<T> {
  await requireFree(file, replaces);
  const unfinished = `${file}.${randomBytes(4).toString("hex")}.part`;
  const handle = await open(unfinished, "wx", 0o600).catch(blaming(file));
  try {
    const result = await pack(file, handle, fill).finally(() => handle.close().catch(blaming(file)));
    await putInPlace(unfinished, file, replaces).catch(blaming(file));
    return result;
  } finally {
    await rm(unfinished, { force: true });
  }
}
