import { type FileHandle, open } from "node:fs/promises";
import { decodeText } from "@/lib/formats/text";
import { boxesOf, matroskaLength, readAt } from "./containers";

const HEAD_BYTES = 4096;
const TAIL_BYTES = 1024;
const MP4_OPENINGS = new Set(["ftyp", "moov", "mdat", "wide", "free"]);
const MP4_CONTENTS = new Set(["moov", "mdat", "moof"]);
const EBML_HEADER = 0x1a45dfa3;

export const CUT_SHORT = "This video is cut short: its copy, download or recording did not finish.";

async function isMp4CutShort(handle: FileHandle, size: number): Promise<boolean> {
  const boxes = await boxesOf(handle);
  const lacks = (wanted: string): boolean => !boxes.some(({ type }) => type === wanted);
  const overruns = boxes.some(({ type, at, length }) => at + length > size && MP4_CONTENTS.has(type));
  return overruns || lacks("moov") || lacks("mdat");
}

function isMatroskaCutShort(head: Buffer, size: number): boolean {
  const length = matroskaLength(head) ?? HEAD_BYTES;
  return length !== "unstated" && length > size;
}

/** An AVI that was written to a pipe has all ones for its length. */
function isAviCutShort(head: Buffer, size: number): boolean {
  const length = head.readUInt32LE(4);
  return length !== 0xffffffff && length > size;
}

async function isCutShort(handle: FileHandle, head: Buffer, size: number): Promise<boolean> {
  if (head.length < 12) return false;
  if (MP4_OPENINGS.has(head.toString("latin1", 4, 8))) return isMp4CutShort(handle, size);
  if (head.readUInt32BE(0) === EBML_HEADER) return isMatroskaCutShort(head, size);
  return head.toString("latin1", 8, 12) === "AVI " && isAviCutShort(head, size);
}

function whatTextIs(text: string): string {
  if (text.startsWith("version https://git-lfs")) {
    return "This is a Git LFS pointer, not the video itself. Fetch the video with `git lfs pull`.";
  }
  return /^\s*<(!doctype html|html)/i.test(text)
    ? "This is a web page, not a video. Its download probably failed."
    : "This is a text file, not a video.";
}

/** As an unfinished download may, but silence or padding too: it proves nothing alone. */
export async function endsInZeros(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    return (await readAt(handle, Math.max(0, size - TAIL_BYTES), TAIL_BYTES)).every((byte) => byte === 0);
  } finally {
    await handle.close();
  }
}

/** Why a file cannot be a whole video, where its bytes show that without decoding. */
export async function findDamage(file: string): Promise<string | undefined> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    if (size === 0) return "This file is empty.";
    const head = await readAt(handle, 0, HEAD_BYTES);
    // The padding in a transport stream's first packets would pass for text.
    const { text } = head.includes(0) && head[0] !== 0xff ? { text: undefined } : decodeText(head);
    if (text !== undefined) return whatTextIs(text);
    return (await isCutShort(handle, head, size)) ? CUT_SHORT : undefined;
  } finally {
    await handle.close();
  }
}
