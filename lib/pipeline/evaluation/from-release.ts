import { buffer } from "node:stream/consumers";
import type { Cue } from "@/lib/formats/cue";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "@/lib/team/access";
import { FILES, type Split } from "../release/manifest";
import type { ChainRecord } from "../release/records";
import { fileOf, openRelease, type OpenRelease, readRecords, readStored } from "../release/stored-release";
import { type BenchmarkView, type QaLine, requireBenchmark } from "./benchmarks";
import { type NewClip, storeBenchmark } from "./store-benchmark";

interface ClipRecord {
  clip: string;
  subtitles: string | null;
  video_sha256: string | null;
}

/** A release's files are checked against their hashes as they are read, so they hold what was written. */
async function recordsOf<T>(release: OpenRelease, path: string): Promise<T[]> {
  const records: unknown[] = [];
  for await (const record of readRecords(release, path)) records.push(record);
  return records as T[];
}

async function cuesIn(release: OpenRelease, path: string | null): Promise<Cue[]> {
  if (path === null) return [];
  return readSubtitles(await buffer(readStored(fileOf(release, path))), { fileName: path }).cues;
}

async function clipsOf(release: OpenRelease, projectId: string, keys: Set<string>): Promise<NewClip[]> {
  const items = await db().item.findMany({ where: { projectId }, select: { id: true, key: true } });
  const itemIds = new Map(items.map(({ key, id }) => [key, id]));
  const clips: NewClip[] = [];
  for (const { clip: key, subtitles, video_sha256 } of await recordsOf<ClipRecord>(release, FILES.clips)) {
    if (!keys.has(key)) continue;
    const cues = await cuesIn(release, subtitles);
    clips.push({ key, itemId: itemIds.get(key) ?? null, videoHash: video_sha256, cues });
  }
  return clips;
}

async function draftersOf(release: OpenRelease, keys: Set<string>): Promise<string[]> {
  const chains = await recordsOf<ChainRecord & { clip: string }>(release, FILES.chains);
  return chains.flatMap(({ clip, provenance }) => (keys.has(clip) ? (provenance.draft?.author ?? []) : []));
}

async function freeze(actor: Actor, projectId: string, releaseId: string, split?: Split): Promise<string> {
  const release = await openRelease(actor, projectId, releaseId);
  const known = await db().benchmark.findFirst({ where: { releaseId, split: split ?? null } });
  if (known) return known.id;

  const { name, splits } = release.summary;
  if (split && !splits) throw new ExpectedError("invalid", `The release "${name}" has no splits.`);
  const all = await recordsOf<QaLine>(release, FILES.pairs);
  const lines = split ? all.filter((line) => line.split === split) : all;
  if (lines.length === 0) {
    const where = split ? `The ${split} split of "${name}"` : `The release "${name}"`;
    throw new ExpectedError("invalid", `${where} has no QA pairs.`);
  }
  const keys = new Set(lines.map((line) => line.clip));
  return storeBenchmark({
    projectId,
    name: split ? `${name}, ${split} split` : name,
    releaseId,
    split,
    drafters: await draftersOf(release, keys),
    clips: await clipsOf(release, projectId, keys),
    lines,
  });
}

/** The benchmark that a release, or one split of it, is. It is made the first time that it is asked for. */
export async function benchmarkOfRelease(
  actor: Actor,
  projectId: string,
  { releaseId, split }: { releaseId: string; split?: Split },
): Promise<BenchmarkView> {
  return requireBenchmark(actor, projectId, await freeze(actor, projectId, releaseId, split));
}
