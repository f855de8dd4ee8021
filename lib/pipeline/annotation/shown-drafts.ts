import { db, type Prisma } from "@/lib/platform/database/client";
import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { FieldValue, Values } from "@/lib/protocols/field";
import { protocolOf } from "../projects";
import { readValues } from "../variant/stored";

/** The `planted` of a check or a practice clip. It never leaves the server before the work is handed in. */
export interface Planted {
  /** By episode: the values that were verified. */
  verified: Record<string, Values>;
  episodeId: string;
  field: string;
  wrong: FieldValue;
}

export function plantedIn({ planted }: Pick<Assignment, "planted">): Planted | null {
  return fromJson<Planted | null>(planted);
}

/** The episodes of an assignment: the drafts that it was given, those that its holder added, and a study's one. */
export function episodesOf(assignment: Assignment): Prisma.EpisodeWhereInput {
  const { id, itemId, draftRunId } = assignment;
  const planted = plantedIn(assignment);
  const given = planted
    ? [{ id: { in: Object.keys(planted.verified) } }]
    : draftRunId
      ? [{ draftRunId }]
      : [];
  return { itemId, OR: [...given, { isCommon: true }, { annotations: { some: { assignmentId: id } } }] };
}

/** An episode's draft as this assignment sees it. Whatever serves or judges a draft for an annotator goes through here. */
export function shownDraft(
  project: Project,
  assignment: Assignment,
  { id, draft }: { id: string; draft: { values: Prisma.JsonValue } | null },
): Values | null {
  const planted = plantedIn(assignment);
  if (planted) {
    const verified = planted.verified[id] ?? null;
    const shown = id === planted.episodeId ? { ...verified, [planted.field]: planted.wrong } : verified;
    return shown && readValues(project, shown);
  }
  const values = draft && readValues(project, draft.values);
  return values && assignment.blind ? protocolOf(project).protocol.blindDraft(values) : values;
}

/** Null where there are no drafts. While two passes are compared, the annotator is not told whose they have. */
export async function shownDrafter({
  draftRunId,
}: Assignment): Promise<{ name: string; heardSound: boolean | null; at: Date } | null> {
  const run = await db().draftRun.findUnique({
    where: { id: draftRunId ?? "" },
    select: {
      author: true,
      heardSound: true,
      createdAt: true,
      rivalId: true,
      rivalOf: { select: { id: true } },
    },
  });
  if (!run) return null;
  const isCompared = run.rivalId !== null || run.rivalOf !== null;
  return { name: isCompared ? "a model" : run.author, heardSound: run.heardSound, at: run.createdAt };
}
