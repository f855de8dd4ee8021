import type { Prisma } from "@/lib/platform/database/client";
import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { FieldValue, Values } from "@/lib/protocols/field";
import { protocolOf } from "../projects";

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

/** The episodes of an assignment: the drafts that it was given, and those that its holder added. */
export function episodesOf(assignment: Assignment): Prisma.EpisodeWhereInput {
  const { id, itemId, draftRunId } = assignment;
  const planted = plantedIn(assignment);
  const given = planted
    ? [{ id: { in: Object.keys(planted.verified) } }]
    : draftRunId
      ? [{ draftRunId }]
      : [];
  return { itemId, OR: [...given, { annotations: { some: { assignmentId: id } } }] };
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
    return id === planted.episodeId ? { ...verified, [planted.field]: planted.wrong } : verified;
  }
  const values = draft && fromJson<Values>(draft.values);
  return values && assignment.blind ? protocolOf(project).protocol.blindDraft(values) : values;
}
