import { json } from "node:stream/consumers";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { Release } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import type { Manifest } from "./manifest";

/** The hashes of its files, with the manifest's last. None once the manifest is gone. */
async function filesOf({ manifestHash }: Pick<Release, "manifestHash">): Promise<string[]> {
  try {
    const { files } = (await json(mediaStore().read(keyOf(manifestHash)))) as Manifest;
    return [...files.map(({ sha256 }) => sha256), manifestHash];
  } catch (error) {
    if (codeOf(error) === "not_found") return [];
    throw error;
  }
}

async function filesOfAll(where: Prisma.ReleaseWhereInput): Promise<string[][]> {
  const lists: string[][] = [];
  for (const release of await db().release.findMany({ where, select: { manifestHash: true } })) {
    lists.push(await filesOf(release));
  }
  return lists;
}

/**
 * Marks releases withdrawn, and removes their files, except videos and those that a standing release has too. Each
 * manifest goes last, so that the next call finishes what a crash left.
 */
export async function withdrawReleases(projectId: string, where: Prisma.ReleaseWhereInput): Promise<void> {
  await db().release.updateMany({ where, data: { withdrawnAt: new Date(), pseudonyms: {} } });
  const withdrawn = (await filesOfAll({ projectId, withdrawnAt: { not: null } })).flat();
  if (withdrawn.length === 0) return;
  const videos = await db().media.findMany({ select: { hash: true } });
  const needed = new Set([
    ...(await filesOfAll({ withdrawnAt: null })).flat(),
    ...videos.map(({ hash }) => hash),
  ]);
  for (const hash of withdrawn) if (!needed.has(hash)) await mediaStore().remove(keyOf(hash));
}

/** For a study's release that was frozen just now: an erasure at that moment could not see it yet. */
export async function requireNobodyErased({ id, projectId, pseudonyms }: Release): Promise<void> {
  const raters = await db().rater.findMany({ where: { projectId }, select: { userId: true } });
  const present = new Set(raters.map(({ userId }) => userId));
  if (Object.keys(fromJson<object>(pseudonyms)).every((userId) => present.has(userId))) return;
  await withdrawReleases(projectId, { id });
  await db().release.delete({ where: { id } });
  throw new ExpectedError(
    "conflict",
    "A rater was erased while this release was being frozen. Freeze it again.",
  );
}
