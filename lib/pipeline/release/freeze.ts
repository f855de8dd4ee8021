import pLimit from "p-limit";
import { compareNames, foldKey } from "@/lib/formats/file-names";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { keepBytes } from "@/lib/platform/media/storage";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import packageJson from "@/package.json";
import { protocolOf } from "../projects";
import { releasedAgreement } from "./agreement";
import { writeCard } from "./card";
import { hubTables } from "./hub-tables";
import {
  FILES,
  FORMAT,
  FORMAT_VERSION,
  type Manifest,
  type ReleaseFile,
  type ReleaseSummary,
} from "./manifest";
import type { NewRelease } from "./options";
import { loadSplitting } from "./plan";
import { type Snapshot, takeSnapshot } from "./snapshot";
import { type ReleaseView, requireStored, viewOfRelease } from "./stored-release";

const FILES_AT_ONCE = 8;

function summaryOf(project: Project, options: NewRelease, snapshot: Snapshot): ReleaseSummary {
  const { preview, annotations, chains } = snapshot;
  return {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    name: options.name,
    project: project.name,
    created_at: new Date().toISOString(),
    undertone_version: packageJson.version,
    protocol: { id: project.protocol, version: project.protocolVersion },
    answer_language: protocolOf(project).settings.answerLanguage,
    licence: options.licence ?? null,
    has_videos: options.videos,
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

function jsonFile(value: object): Buffer[] {
  return [Buffer.from(`${JSON.stringify(value, null, 2)}\n`)];
}

async function store(path: string, chunks: readonly Uint8Array[]): Promise<ReleaseFile> {
  const { hash, bytes } = await keepBytes(chunks);
  return { path, bytes, sha256: hash };
}

/** Videos are in the store already, under their hashes, so they are listed and not copied. */
async function storeFiles(
  project: Project,
  summary: ReleaseSummary,
  snapshot: Snapshot,
): Promise<ReleaseFile[]> {
  const { clips, statistics } = snapshot;
  const videos = summary.has_videos ? clips.flatMap(({ video }) => video ?? []) : [];
  await requireStored(videos);

  const tables = await hubTables(clips, summary.has_videos);
  const agreement = await releasedAgreement(project, snapshot.opinions);
  const card = writeCard({
    summary,
    snapshot,
    tables,
    agreement,
    about: exchangeOf(protocolOf(project).protocol).card,
  });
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
  const stored = await pLimit(FILES_AT_ONCE).map(made, ({ path, chunks }) => store(path, chunks));
  return [...stored, ...videos].sort((a, b) => compareNames(a.path, b.path));
}

async function requireFreeName(projectId: string, name: string): Promise<void> {
  const taken = await db().release.findFirst({ where: { projectId, nameKey: foldKey(name) } });
  if (!taken) return;
  const message = `There is a release named "${taken.name}" already, and a release never changes.`;
  throw new ExpectedError("conflict", message, { errors: [{ field: "name", message }] });
}

/** The release exists only once all its files are on disk. */
export async function createRelease(
  actor: Actor,
  projectId: string,
  options: NewRelease,
): Promise<ReleaseView> {
  const { project } = await authorize(actor, projectId, "export");
  const { name } = options;
  await requireFreeName(projectId, name);
  const snapshot = await takeSnapshot(project, await loadSplitting(actor, projectId, options.splits));
  const summary = summaryOf(project, options, snapshot);
  const files = await storeFiles(project, summary, snapshot);
  const manifest = await store(FILES.manifest, jsonFile({ ...summary, files } satisfies Manifest));

  const data = {
    projectId,
    number: snapshot.number,
    name,
    nameKey: foldKey(name),
    manifestHash: manifest.sha256,
    summary: toJson(summary),
    bytes: files.reduce((sum, { bytes }) => sum + bytes, manifest.bytes),
    pseudonyms: snapshot.pseudonyms,
  };
  const release = await db()
    .release.create({ data })
    .catch(async (error: unknown) => {
      if (codeOf(error) !== "P2002") throw error;
      await requireFreeName(projectId, name);
      throw new ExpectedError("conflict", "Another release was frozen at the same moment. Try again.");
    });
  await logActivity(actor, projectId, `froze the release "${name}"`);
  return viewOfRelease(release);
}
