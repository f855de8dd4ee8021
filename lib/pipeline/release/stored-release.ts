import { foldKey } from "@/lib/formats/file-names";
import { db } from "@/lib/platform/database/client";
import type { Release } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { requireLinkIntact } from "@/lib/platform/media/links";
import { verified } from "@/lib/platform/media/storage";
import { mediaStore, usesBucket } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";
import { FILES, type Manifest, type ReleaseFile, type ReleaseSummary } from "./manifest";

export interface ReleaseView {
  id: string;
  /** The SHA-256 of its manifest, which vouches for every other file. */
  sha256: string;
  bytes: number;
  summary: ReleaseSummary;
  /** When a rater in it was erased. Its files are gone since. */
  withdrawnAt: string | null;
}

export interface OpenRelease {
  summary: ReleaseSummary;
  /** The manifest comes last. */
  files: ReleaseFile[];
}

/** In a bucket, each is a request. */
const CHECKS_AT_ONCE = 16;

export function viewOfRelease({ id, manifestHash, bytes, summary, withdrawnAt }: Release): ReleaseView {
  return {
    id,
    sha256: manifestHash,
    bytes: Number(bytes),
    summary: fromJson<ReleaseSummary>(summary),
    withdrawnAt: withdrawnAt?.toISOString() ?? null,
  };
}

/** The newest first. */
export async function listReleases(actor: Actor, projectId: string): Promise<ReleaseView[]> {
  await authorize(actor, projectId, "export");
  const rows = await db().release.findMany({ where: { projectId }, orderBy: { number: "desc" } });
  return rows.map(viewOfRelease);
}

export async function releaseIdByName(actor: Actor, projectId: string, name: string): Promise<string> {
  const releases = await listReleases(actor, projectId);
  const found = releases.find(({ summary }) => foldKey(summary.name) === foldKey(name));
  if (found) return found.id;
  const known = releases.map(({ summary }) => summary.name).join(", ") || "none yet";
  throw new ExpectedError("not_found", `There is no release named "${name}". This project has: ${known}.`);
}

function lost(path: string, sha256: string, fault: "missing" | "damaged"): ExpectedError {
  const stored = `${usesBucket() ? "" : "media/"}${keyOf(sha256)}`;
  return new ExpectedError(
    "conflict",
    `${path} is ${fault} in ${mediaStore().name}. Restore ${stored} there from a backup.`,
  );
}

async function requireWhole({ path, sha256, bytes }: ReleaseFile): Promise<void> {
  await requireLinkIntact(sha256);
  const found = await mediaStore().find(keyOf(sha256));
  if (found?.bytes !== bytes) throw lost(path, sha256, found ? "damaged" : "missing");
}

/** Fails before a download has begun, while it can still say why. */
export async function requireStored(files: readonly ReleaseFile[]): Promise<void> {
  for (let at = 0; at < files.length; at += CHECKS_AT_ONCE) {
    const checks = await Promise.allSettled(files.slice(at, at + CHECKS_AT_ONCE).map(requireWhole));
    // The first in the release's order, so that the message is the same every time.
    for (const check of checks) if (check.status === "rejected") throw check.reason;
  }
}

/** Fails at the end of a file that is no longer what was frozen. */
export async function* readStored({ path, sha256 }: Omit<ReleaseFile, "bytes">): AsyncGenerator<Buffer> {
  await requireLinkIntact(sha256);
  try {
    yield* verified(mediaStore().read(keyOf(sha256)), sha256, () => lost(path, sha256, "damaged"));
  } catch (error) {
    throw codeOf(error) === "not_found" ? lost(path, sha256, "missing") : error;
  }
}

export async function openRelease(actor: Actor, projectId: string, releaseId: string): Promise<OpenRelease> {
  await authorize(actor, projectId, "export");
  const release = await db().release.findFirst({ where: { id: releaseId, projectId } });
  if (!release) throw new ExpectedError("not_found", "This project has no such release.");
  if (release.withdrawnAt) {
    const cause = "it held the data of someone who has been erased";
    throw new ExpectedError(
      "conflict",
      `The release "${release.name}" is withdrawn: ${cause}. Freeze a new one.`,
    );
  }
  const manifest = { path: FILES.manifest, sha256: release.manifestHash };
  const chunks: Buffer[] = [];
  for await (const chunk of readStored(manifest)) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const { files, ...summary } = JSON.parse(bytes.toString()) as Manifest;
  return { summary, files: [...files, { ...manifest, bytes: bytes.length }] };
}

export function fileOf({ files }: OpenRelease, path: string): ReleaseFile {
  const file = files.find((each) => each.path === path);
  if (!file) throw new ExpectedError("not_found", `This release has no file "${path}".`);
  return file;
}

/** The lines of one of a release's JSONL files, such as `FILES.pairs`. */
export async function* readRecords(release: OpenRelease, path: string): AsyncGenerator<JsonObject> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of readStored(fileOf(release, path))) {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as JsonObject;
  }
}
