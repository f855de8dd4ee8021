import { createHash } from "node:crypto";
import type { Cue } from "@/lib/formats/cue";
import { writeVtt } from "@/lib/formats/subtitles/write-vtt";
import { fromJson } from "@/lib/platform/database/json";
import { factOf } from "@/lib/protocols/distribution";
import type { JsonObject } from "@/lib/protocols/protocol";
import { exportedPaths } from "../clip";
import type { ItemRow } from "./item-rows";
import type { ReleaseFile, Split } from "./manifest";
import { portableName } from "./portable-names";
import {
  type AnnotationRecord,
  annotationRecords,
  chainRecord,
  type ChainRecord,
  type RecordContext,
} from "./records";

/** One clip's part of each file. Bytes lie outside the JavaScript heap, which a large project would fill. */
export interface FrozenClip {
  split: Split | null;
  lines: Record<"clips" | "pairs" | "chains" | "annotations", Buffer>;
  subtitles: { path: string; content: Buffer }[];
  video?: ReleaseFile;
}

export interface Placement {
  fileName: string;
  split: Split | null;
}

/** A video folder is read a split at a time, so each split has a folder of its own. */
export function videoFolderOf(split: Split | null): string {
  return split ? `videos/${split}` : "videos";
}

function jsonLines(records: readonly object[]): Buffer {
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

function videoOf({ playable }: ItemRow, { fileName, split }: Placement): ReleaseFile | undefined {
  if (!playable) return undefined;
  const { video } = exportedPaths({ key: fileName, contentType: playable.contentType }, false);
  return {
    path: video.replace("videos", videoFolderOf(split)),
    bytes: Number(playable.bytes),
    sha256: playable.hash,
  };
}

/** The main track first, then the latest version in each other language. */
function subtitlesOf({ tracks, trackId }: ItemRow, fileName: string): FrozenClip["subtitles"] {
  const ordered = [...tracks.filter(({ id }) => id === trackId), ...tracks];
  return ordered
    .filter((track, index) => ordered.findIndex(({ language }) => language === track.language) === index)
    .map(({ language, cues }, index) => ({
      path: `subtitles/${index === 0 ? "" : `${portableName(language || "und")}/`}${fileName}.vtt`,
      content: Buffer.from(writeVtt(fromJson<Cue[]>(cues))),
    }));
}

function statusOf(item: ItemRow): string {
  if (item.isInReview) return "in_review";
  if (item.verification === 0) return "unverified";
  return item.unsuitable === null ? "verified" : "unsuitable";
}

/** Nothing where nobody has answered. Only a clip with a verified chain brings its video and subtitles. */
export function freezeClip(
  item: ItemRow,
  placement: Placement,
  context: RecordContext,
): { clip: FrozenClip; chains: ChainRecord[]; annotations: AnnotationRecord[] } | undefined {
  const annotations = annotationRecords(item, context);
  const chains = item.episodes.flatMap((episode) => chainRecord(item.key, episode, context) ?? []);
  if (annotations.length + chains.length === 0) return undefined;

  const { split, fileName } = placement;
  const video = chains.length > 0 ? videoOf(item, placement) : undefined;
  const subtitles = chains.length > 0 ? subtitlesOf(item, fileName) : [];
  const [main] = subtitles;
  const place = { video: video?.path ?? null, subtitles: main?.path ?? null, split };
  const pairs = item.episodes
    .flatMap((episode) => (episode.resolution ? episode.pairs : []))
    .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
    .map(({ line }) => ({ ...(JSON.parse(line) as JsonObject), ...place }));
  const metadata = fromJson<JsonObject>(item.metadata);
  const facts = ["source", ...context.exchange.itemFacts].map((key) => [key, factOf(metadata, key)] as const);
  const record = {
    clip: item.key,
    status: statusOf(item),
    pilot: item.isPilot,
    duration: item.playable?.duration ?? null,
    ...Object.fromEntries(facts),
    ...place,
    video_sha256: item.playableHash,
    subtitles_sha256: main ? createHash("sha256").update(main.content).digest("hex") : null,
  };
  const lines = {
    clips: jsonLines([record]),
    pairs: jsonLines(pairs),
    chains: jsonLines(chains),
    annotations: jsonLines(annotations),
  };
  return { clip: { split, lines, subtitles, video }, chains, annotations };
}
