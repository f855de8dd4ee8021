import { type FileHandle, open } from "node:fs/promises";
import { FilePathSource, Input, MP4, WEBM } from "mediabunny";
import { boxesOf, matroskaLength, readAt } from "./containers";

/** How a video that browsers play is packed. */
export interface Layout {
  /**
   * An index at the end only costs a browser another request. With no index it seeks badly, and with a late start or
   * a choice of sound it may not play what the waveform shows and models are sent.
   */
  remux: "needless" | "helpful" | "needed";
  mayHaveSubtitles: boolean;
}

const WEBM_HEAD_BYTES = 64 * 1024;
const LARGEST_INDEX_BYTES = 64 * 1024 * 1024;
/** Encoders delay the first frame by a few. */
const LATEST_START_SECONDS = 0.25;
/** A track's `hdlr` box gives its kind after eight bytes of version and padding. */
const MP4_TEXT_TRACK = /hdlr[^]{8}(sbtl|subt|text)/;
const WEBM_TEXT_TRACK = /D_WEBVTT|S_TEXT/;

async function layoutOfWebm(handle: FileHandle): Promise<Layout> {
  const head = await readAt(handle, 0, WEBM_HEAD_BYTES);
  return {
    // One that was recorded live has neither a length nor an index.
    remux: matroskaLength(head) === "unstated" ? "needed" : "needless",
    mayHaveSubtitles: WEBM_TEXT_TRACK.test(head.toString("latin1")),
  };
}

async function layoutOfMp4(handle: FileHandle): Promise<Layout> {
  const boxes = await boxesOf(handle);
  const types = boxes.map(({ type }) => type);
  const index = boxes.find(({ type }) => type === "moov");
  const tracks = index && (await readAt(handle, index.at, Math.min(index.length, LARGEST_INDEX_BYTES)));
  const hasIndexFirst = types.indexOf("moov") < types.indexOf("mdat") && !types.includes("moof");
  return {
    remux: hasIndexFirst ? "needless" : "helpful",
    mayHaveSubtitles: MP4_TEXT_TRACK.test(tracks?.toString("latin1") ?? ""),
  };
}

async function isAmbiguous(file: string): Promise<boolean> {
  const input = new Input({ source: new FilePathSource(file), formats: [MP4, WEBM] });
  try {
    return (
      (await input.getAudioTracks()).length > 1 || (await input.getFirstTimestamp()) > LATEST_START_SECONDS
    );
  } finally {
    input.dispose();
  }
}

/** Of an MP4 or a WebM that `probeVideo` has passed. Needs no ffmpeg. */
export async function readLayout(file: string, contentType: string): Promise<Layout> {
  const handle = await open(file);
  const layoutOf = contentType === "video/webm" ? layoutOfWebm : layoutOfMp4;
  const layout = await layoutOf(handle).finally(() => handle.close());
  // Tracks that cannot be listed are left to ffmpeg.
  return (await isAmbiguous(file).catch(() => true)) ? { ...layout, remux: "needed" } : layout;
}
