import { open } from "node:fs/promises";
import { boxesOf, matroskaLength, readAt } from "./containers";

/** How a video that browsers play is packed. */
export interface Layout {
  /** Otherwise a browser has to search the file before it can play or seek. */
  hasIndexFirst: boolean;
  mayHaveSubtitles: boolean;
}

const WEBM_HEAD_BYTES = 64 * 1024;
const LARGEST_INDEX_BYTES = 64 * 1024 * 1024;
/** A track's `hdlr` box gives its kind after eight bytes of version and padding. */
const MP4_TEXT_TRACK = /hdlr[^]{8}(sbtl|subt|text)/;
const WEBM_TEXT_TRACK = /D_WEBVTT|S_TEXT/;

/** Of an MP4 or a WebM. Needs no ffmpeg. */
export async function readLayout(file: string, contentType: string): Promise<Layout> {
  const handle = await open(file);
  try {
    if (contentType === "video/webm") {
      const head = await readAt(handle, 0, WEBM_HEAD_BYTES);
      return {
        // One that was recorded live has neither a length nor an index.
        hasIndexFirst: matroskaLength(head) !== "unstated",
        mayHaveSubtitles: WEBM_TEXT_TRACK.test(head.toString("latin1")),
      };
    }
    const boxes = await boxesOf(handle);
    const types = boxes.map(({ type }) => type);
    const index = boxes.find(({ type }) => type === "moov");
    const tracks = index && (await readAt(handle, index.at, Math.min(index.length, LARGEST_INDEX_BYTES)));
    return {
      hasIndexFirst: types.indexOf("moov") < types.indexOf("mdat") && !types.includes("moof"),
      mayHaveSubtitles: MP4_TEXT_TRACK.test(tracks?.toString("latin1") ?? ""),
    };
  } finally {
    await handle.close();
  }
}
