import pLimit from "p-limit";
import { compareNames, foldKey } from "@/lib/formats/file-names";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { keepBytes } from "@/lib/platform/media/storage";
import { published } from "@/lib/protocols/variant/published";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import packageJson from "@/package.json";
import { procedureOf } from "../procedure";
import { protocolOf } from "../projects";
import { variantOf } from "../variant/stored";
import { jsonFile, type ReleaseHead } from "./contents";
import { FILES, FORMAT, FORMAT_VERSION, type Manifest, type ReleaseFile } from "./manifest";
import type { NewRelease } from "./options";
import { loadSplitting } from "./plan";
import { type ReleaseView, viewOfRelease } from "./stored-release";
import { studyContents } from "./study-contents";
import { verifiedContents } from "./verified-contents";
import { requireNobodyErased } from "./withdraw";

const FILES_AT_ONCE = 8;

function headOf(project: Project, options: NewRelease): ReleaseHead {
  const variant = variantOf(project);
  return {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    name: options.name,
    project: project.name,
    created_at: new Date().toISOString(),
    undertone_version: packageJson.version,
    protocol: { id: project.protocol, version: project.protocolVersion },
    variant: variant ? published(variant) : null,
    answer_language: protocolOf(project).settings.answerLanguage,
    licence: options.licence ?? null,
    has_videos: options.videos,
  };
}

async function store(path: string, chunks: readonly Uint8Array[]): Promise<ReleaseFile> {
  const { hash, bytes } = await keepBytes(chunks);
  return { path, bytes, sha256: hash };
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
  const head = headOf(project, options);
  const { number, summary, made, videos, pseudonyms } = procedureOf(project).isAdjudicated
    ? await verifiedContents(project, head, await loadSplitting(actor, projectId, options.splits))
    : await studyContents(project, head, options);
  const stored = await pLimit(FILES_AT_ONCE).map(made, ({ path, chunks }) => store(path, chunks));
  const files = [...stored, ...videos].sort((a, b) => compareNames(a.path, b.path));
  const manifest = await store(FILES.manifest, jsonFile({ ...summary, files } satisfies Manifest));

  const data = {
    projectId,
    number,
    name,
    nameKey: foldKey(name),
    manifestHash: manifest.sha256,
    summary: toJson(summary),
    bytes: files.reduce((sum, { bytes }) => sum + bytes, manifest.bytes),
    pseudonyms,
  };
  const release = await db()
    .release.create({ data })
    .catch(async (error: unknown) => {
      if (codeOf(error) !== "P2002") throw error;
      await requireFreeName(projectId, name);
      throw new ExpectedError("conflict", "Another release was frozen at the same moment. Try again.");
    });
  if (!procedureOf(project).isAdjudicated) await requireNobodyErased(release);
  await logActivity(actor, projectId, `froze the release "${name}"`);
  return viewOfRelease(release);
}
