import { BlobSource, Input, MATROSKA, MP4, QTFF, WEBM } from "mediabunny";
import type { Collection } from "@/lib/formats/collection/collection";
import { fingerprintOf, UNREADABLE_FILE } from "./chosen-files";

/** Lengths outlast a preview, since each choice makes a new one. */
const lengths = new Map<string, number | undefined>();

/** From the file's index alone. Whatever that does not tell is left to the server. */
async function secondsOf(file: File): Promise<number | undefined> {
  const input = new Input({ source: new BlobSource(file), formats: [MP4, QTFF, MATROSKA, WEBM] });
  try {
    return (await input.getDurationFromMetadata()) ?? undefined;
  } catch {
    return undefined;
  } finally {
    input.dispose();
  }
}

export function browserCollection(files: ReadonlyMap<string, File>): Collection {
  function fileAt(path: string): File {
    const file = files.get(path);
    if (!file) throw new Error(UNREADABLE_FILE);
    return file;
  }
  return {
    sizes: new Map([...files].map(([path, { size }]) => [path, size])),
    async read(path, firstBytes) {
      try {
        return new Uint8Array(await fileAt(path).slice(0, firstBytes).arrayBuffer());
      } catch {
        throw new Error(UNREADABLE_FILE);
      }
    },
    async secondsOf(path) {
      const file = fileAt(path);
      const mark = fingerprintOf(path, file);
      if (!lengths.has(mark)) lengths.set(mark, await secondsOf(file));
      return lengths.get(mark);
    },
  };
}
