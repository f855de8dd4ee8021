import { type FileKind, whyTooLarge } from "@/lib/formats/limits";
import { config } from "@/lib/platform/config";
import { refusal } from "./report";

/** A file to import: its bytes, or a stream that is read only once the actor has been authorized. */
export interface IncomingFile {
  fileName: string;
  bytes: Uint8Array | AsyncIterable<Uint8Array>;
  /** Where it is known beforehand, a file that is too large is refused unread. */
  size?: number;
}

export function requireWithinLimit(kind: FileKind, fileName: string, size: number): void {
  const excess = whyTooLarge(kind, size, config.limits);
  if (excess) throw refusal("too_large", fileName, excess);
}

export async function* chunksWithinLimit(kind: FileKind, file: IncomingFile): AsyncGenerator<Uint8Array> {
  requireWithinLimit(kind, file.fileName, file.size ?? 0);
  let size = 0;
  for await (const chunk of file.bytes instanceof Uint8Array ? [file.bytes] : file.bytes) {
    size += chunk.length;
    requireWithinLimit(kind, file.fileName, size);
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
