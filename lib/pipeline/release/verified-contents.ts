import type { Project } from "@/lib/platform/database/generated/client";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { protocolOf } from "../projects";
import { variantOf } from "../variant/stored";
import { releasedAgreement } from "./agreement";
import { writeCard } from "./card";
import { variantSection } from "./card-variant";
import { type Contents, jsonFile, type ReleaseHead } from "./contents";
import { hubTables } from "./hub-tables";
import { FILES, type ReleaseSummary } from "./manifest";
import type { Splitting } from "./plan";
import { type Snapshot, takeSnapshot } from "./snapshot";
import { requireStored } from "./stored-release";

function summaryOf(head: ReleaseHead, { preview, annotations, chains }: Snapshot): ReleaseSummary {
  return {
    ...head,
    counts: {
      ...preview.counts,
      annotations: annotations.length,
      annotators: new Set(annotations.map(({ annotator }) => annotator)).size,
      model_labelled_chains: chains.filter(({ model_labelled }) => model_labelled).length,
    },
    splits: preview.splits,
    left_out: preview.leftOut,
  };
}

/** Of an adjudicated project: its approved pairs, and all that is behind them. */
export async function verifiedContents(
  project: Project,
  head: ReleaseHead,
  splitting: Splitting | undefined,
): Promise<Contents> {
  const snapshot = await takeSnapshot(project, splitting);
  const summary = summaryOf(head, snapshot);
  const { clips, statistics, number, pseudonyms } = snapshot;
  const videos = summary.has_videos ? clips.flatMap(({ video }) => video ?? []) : [];
  await requireStored(videos);

  const tables = await hubTables(clips, summary.has_videos);
  const agreement = await releasedAgreement(project, snapshot.opinions);
  const { protocol } = protocolOf(project);
  const variant = variantSection(protocol, variantOf(project));
  const card = writeCard({ summary, snapshot, tables, agreement, variant, about: exchangeOf(protocol).card });
  const made = [
    { path: FILES.card, chunks: [Buffer.from(card)] },
    { path: FILES.statistics, chunks: jsonFile({ distributions: statistics.distributions, agreement }) },
    ...(["pairs", "chains", "annotations", "clips"] as const).map((kind) => ({
      path: FILES[kind],
      chunks: clips.map(({ lines }) => lines[kind]),
    })),
    ...[...tables, ...clips.flatMap(({ subtitles }) => subtitles)].map(({ path, content }) => ({
      path,
      chunks: [content],
    })),
  ];
  return { number, summary, made, videos, pseudonyms };
}
