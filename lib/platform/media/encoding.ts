import type { Stream } from "./streams";

/** A stretch of a video, in seconds from its start. Without an end it runs to the video's. */
export interface Cut {
  start: number;
  end?: number;
}

export interface Quality {
  /** The most pixels that the shorter side may have. */
  shorterSide?: number;
  keyframeSeconds: number;
  picture: readonly string[];
  soundRate: string;
}

export const FULL: Quality = { keyframeSeconds: 2, picture: ["-crf", "21"], soundRate: "160k" };

/** Well under half of a 2 Mbit/s line. A seek must fetch all since the last keyframe, so they are closer. */
export const LIGHT: Quality = {
  shorterSide: 480,
  keyframeSeconds: 1,
  picture: ["-crf", "26", "-maxrate", "700k", "-bufsize", "700k"],
  soundRate: "64k",
};

export interface Encoding {
  quality: Quality;
  /** Seconds of the input that are read before the copy begins. */
  lead: number;
  /** Whether to bring a high dynamic range down to the usual one. */
  mapsTones: boolean;
}

const TONE_MAPPING = [
  "zscale=transfer=linear:npl=100",
  "format=gbrpf32le",
  "zscale=primaries=bt709",
  "tonemap=hable:desat=0",
  "zscale=transfer=bt709:matrix=bt709:range=tv",
];

export function isInterlaced(picture: Stream): boolean {
  return !["progressive", "unknown"].includes(picture.field_order);
}

export function isHighDynamicRange(picture: Stream): boolean {
  return ["smpte2084", "arib-std-b67"].includes(picture.color_transfer);
}

/**
 * The copy has a steady rate, so that stepping by frames works. The stated rate is the finest that the times need,
 * which counts fields where a video is interlaced, and may be 1000 where its rate varies.
 */
function steadyRateOf(picture: Stream): number {
  const { r_frame_rate: stated, avg_frame_rate: mean } = picture;
  if (stated >= 1 && stated <= 61 && !(isInterlaced(picture) && mean > 0)) return stated;
  return mean >= 1 && mean <= 241 ? mean : 30;
}

/** Square pixels, and the even sides that 4:2:0 needs. */
function scaling({ shorterSide }: Quality): string {
  const shrink = shorterSide === undefined ? "1" : `min(1,${shorterSide}/min(iw*sar,ih))`;
  const even = (side: string): string => `'max(2,2*round(${side}*${shrink}/2))'`;
  return `scale=w=${even("iw*sar")}:h=${even("ih")}`;
}

/** ffmpeg turns a picture that is stored sideways upright by itself. */
export function encodedPicture(picture: Stream, { quality, lead, mapsTones }: Encoding): string[] {
  const filters = [
    "yadif=deint=interlaced",
    `setpts=PTS-${lead.toFixed(6)}/TB`,
    // Drops what comes before zero, and begins with the frame that is on screen then.
    `fps=fps=${steadyRateOf(picture).toFixed(6)}:start_time=0`,
    scaling(quality),
    "setsar=1",
    ...(mapsTones ? TONE_MAPPING : []),
  ];
  return [
    ...["-vf", filters.join(","), "-pix_fmt", "yuv420p"],
    ...["-c:v", "libx264", "-preset", "veryfast", ...quality.picture],
    ...["-force_key_frames", `expr:gte(t,n_forced*${quality.keyframeSeconds})`],
  ];
}

export function encodedSound({ quality, lead }: Encoding): string[] {
  const filters = [
    `atrim=start=${lead.toFixed(6)}`,
    `asetpts=PTS-${lead.toFixed(6)}/TB`,
    // Silence is put in where the sound starts late or breaks off, which keeps it in step with the picture.
    "aresample=async=1:first_pts=0",
  ];
  return ["-af", filters.join(","), "-c:a", "aac", "-ac", "2", "-ar", "48000", "-b:a", quality.soundRate];
}
