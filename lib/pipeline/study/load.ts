import { compareNames } from "@/lib/formats/file-names";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { StudyData, StudyItem, StudyRecord, StudySetup } from "@/lib/protocols/study";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { loadInquiries } from "../inquiry/results";
import { REAL_WORK } from "../opinions";
import { PART_OF_THE_STUDY } from "../participants/written-items";
import { protocolOf } from "../projects";

/* No role is checked here: callers authorize. */

const PAGE_SIZE = 200;
const OLDEST_FIRST: Prisma.SubmissionOrderByWithRelationInput[] = [{ createdAt: "asc" }, { id: "asc" }];

export interface StudyScope {
  /** All items, where it is not given. */
  itemId?: string;
  withProfiles?: boolean;
  /** Leaves models' answers out, which can be far more than people's. */
  withoutInquiries?: boolean;
}

export type StoredItem = StudyItem & { id: string };
export type StoredRecord = StudyRecord & { userId: string; assignmentId: string; submittedAt: Date };

export interface StoredStudy extends StudyData {
  items: StoredItem[];
  records: StoredRecord[];
}

export async function loadSetup(project: Project): Promise<StudySetup> {
  const materials = await db().material.findMany({ where: { projectId: project.id } });
  return {
    settings: protocolOf(project).settings,
    materials: Object.fromEntries(materials.map(({ name, text }) => [name, text])),
  };
}

function itemsIn(projectId: string, { itemId }: StudyScope): Prisma.ItemWhereInput {
  return itemId === undefined ? { projectId, ...PART_OF_THE_STUDY } : { projectId, id: itemId };
}

export async function loadItems(projectId: string, scope: StudyScope = {}): Promise<StoredItem[]> {
  const items = await db().item.findMany({
    where: itemsIn(projectId, scope),
    select: { id: true, key: true, text: true, metadata: true, playable: true },
  });
  return items
    .map(({ playable, metadata, ...item }) => ({
      ...item,
      metadata: fromJson<JsonObject>(metadata),
      video: playable && { duration: playable.duration ?? 0, hasAudio: playable.hasAudio ?? false },
    }))
    .sort((a, b) => compareNames(a.key, b.key));
}

/**
 * A page at a time, so that other requests get their turn. An item that someone found unsuitable has no record of
 * theirs, and neither has one on which a lead set theirs aside.
 */
export async function loadRecords(projectId: string, scope: StudyScope = {}): Promise<StoredRecord[]> {
  const all = await db().submission.findMany({
    where: { assignment: { ...REAL_WORK, item: itemsIn(projectId, scope) } },
    select: { id: true },
    orderBy: OLDEST_FIRST,
  });
  const latest = new Map<string, StoredRecord | undefined>();
  for (let from = 0; from < all.length; from += PAGE_SIZE) {
    const page = await db().submission.findMany({
      where: { id: { in: all.slice(from, from + PAGE_SIZE).map(({ id }) => id) } },
      include: {
        assignment: {
          select: {
            userId: true,
            kind: true,
            flags: true,
            item: { select: { key: true } },
            user: { select: { isModel: true, raters: { where: { projectId } } } },
          },
        },
      },
      orderBy: OLDEST_FIRST,
    });
    for (const { assignment, assignmentId, answers, extras, createdAt } of page) {
      const { userId, kind, flags, item, user } = assignment;
      const { episodes, unsuitable } = fromJson<SubmittedAnswers>(answers);
      const [episode] = unsuitable === null ? episodes : [];
      const [rater] = user.raters;
      const profile = scope.withProfiles ? fromJson<JsonObject | null>(rater?.profile ?? null) : null;
      latest.set(
        `${userId} ${item.key}`,
        episode &&
          rater && {
            item: item.key,
            rater: rater.key,
            isAuthor: kind === "own",
            values: episode.values,
            evidence: episode.evidence,
            extras: fromJson<JsonObject>(extras ?? {}),
            modelLabelled: user.isModel,
            flags,
            ...(profile && { profile }),
            userId,
            assignmentId,
            submittedAt: createdAt,
          },
      );
    }
  }
  return [...latest.values()].filter((record) => record !== undefined);
}

export async function loadStudy(project: Project, scope: StudyScope = {}): Promise<StoredStudy> {
  // Records before items, so that no record is of an item that came too late to be listed.
  const records = await loadRecords(project.id, scope);
  const inquiries = scope.withoutInquiries ? [] : await loadInquiries(project.id, scope.itemId);
  return { ...(await loadSetup(project)), items: await loadItems(project.id, scope), records, inquiries };
}
