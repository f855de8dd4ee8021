import { refusal } from "./report";

const MB = 1024 * 1024;

export const LIMITS = {
  video: { bytes: 8 * 1024 * MB, message: "A video may be 8 GB at most." },
  subtitles: { bytes: 20 * MB, message: "A subtitle file may be 20 MB at most." },
  chains: { bytes: 200 * MB, message: "A chain file may be 200 MB at most." },
} as const;

type FileKind = keyof typeof LIMITS;

/** A file to import: its bytes, or a stream that is read only once the actor has been authorized. */
export interface IncomingFile {
  fileName: string;
  bytes: Uint8Array | AsyncIterable<Uint8Array>;
  /** Where it is known beforehand, a file that is too large is refused unread. */
  size?: number;
}

export async function* chunksWithinLimit(kind: FileKind, file: IncomingFile): AsyncGenerator<Uint8Array> {
  const limit = LIMITS[kind];
  const check = (size: number): void => {
    if (size > limit.bytes) throw refusal("too_large", file.fileName, limit.message);
  };
  check(file.size ?? 0);
  let size = 0;
  for await (const chunk of file.bytes instanceof Uint8Array ? [file.bytes] : file.bytes) {
    size += chunk.length;
    check(size);
    yield chunk;
  }
  if (size < (file.size ?? 0)) {
    throw refusal("invalid", file.fileName, "Only a part of this file arrived. Try again.");
  }
}

export async function bytesWithinLimit(kind: FileKind, file: IncomingFile): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of chunksWithinLimit(kind, file)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
