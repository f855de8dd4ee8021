import type { FileHandle } from "node:fs/promises";

const EBML_SEGMENT = Buffer.from([0x18, 0x53, 0x80, 0x67]);

export async function readAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

interface Box {
  type: string;
  at: number;
  length: number;
}

/** An MP4 or MOV is a row of boxes, each of which starts with its length. `moov` is the index. */
export async function boxesOf(handle: FileHandle): Promise<Box[]> {
  const { size } = await handle.stat();
  const boxes: Box[] = [];
  for (let at = 0; at + 8 <= size;) {
    const header = await readAt(handle, at, 16);
    const short = header.readUInt32BE(0);
    const length = short === 1 && header.length === 16 ? Number(header.readBigUInt64BE(8)) : short;
    boxes.push({ type: header.toString("latin1", 4, 8), at, length });
    if (length < 8) break;
    at += length;
  }
  return boxes;
}

/** WebM and MKV state the file's length after the segment's id, unless they were recorded live. */
export function matroskaLength(head: Buffer): number | "unstated" | undefined {
  const segment = head.indexOf(EBML_SEGMENT);
  const at = segment + EBML_SEGMENT.length;
  const first = head[at];
  if (segment < 0 || !first) return undefined;
  const width = Math.clz32(first) - 23;
  const mask = 0xff >> width;
  const digits = [first & mask, ...head.subarray(at + 1, at + width)];
  if (digits.every((digit, index) => digit === (index === 0 ? mask : 0xff))) return "unstated";
  return at + width + digits.reduce((total, digit) => total * 256 + digit, 0);
}
