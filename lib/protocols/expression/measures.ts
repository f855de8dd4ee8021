import type { Channel } from "./vocabulary";

/** The benchmark's measures, under their names in files. */
export const MEASURES = [
  { key: "emotion", name: "Emotion", unit: "video", about: "Videos that convey the target emotion" },
  {
    key: "e_i",
    name: "E+I",
    unit: "video",
    about: "Videos with the target emotion at the requested intensity",
  },
  {
    key: "visual_9d",
    name: "Visual 9D",
    unit: "video",
    about: "Visual channels that support the emotion, in matching videos",
  },
  {
    key: "full_10d",
    name: "Full 10D",
    unit: "video",
    about: "All channels that support the emotion, in matching videos with sound",
  },
  {
    key: "paired",
    name: "Paired",
    unit: "pair",
    about: "Pairs whose weak video is read weak, and the strong one strong",
  },
] as const;

export type Measure = (typeof MEASURES)[number]["key"];

export interface Figure {
  /** From 0 to 100. Null where nothing counts towards it. */
  value: number | null;
  /** 95%, from resampling pairs. */
  interval: [low: number, high: number] | null;
  /** The videos behind it, or for the paired control the pairs. */
  n: number;
}

export type Figures = Record<Measure, Figure>;
export type ChannelFigures = Record<Channel, Figure>;

/** A figure as tables show it. */
export function tenths(value: number | null): string {
  return value?.toFixed(1) ?? "–";
}

export function rangeText({ interval }: Pick<Figure, "interval">): string {
  return interval?.map(tenths).join("–") ?? "";
}
