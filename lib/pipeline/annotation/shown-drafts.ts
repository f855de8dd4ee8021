import { db, Prisma } from "@/lib/platform/database/client";
import type { Assignment, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { prepared } from "@/lib/platform/database/prepared";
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

interface Drafter {
  name: string;
  heardSound: boolean | null;
  at: Date;
  /** Whether the drafts rest on observations. */
  cites: boolean;
}

/** Undefined where there are no drafts. While two passes are compared, the annotator is not told whose they have. */
export async function shownDrafter({ draftRunId }: Assignment): Promise<Drafter | undefined> {
  const [drafter] = await prepared<Drafter>(
    db(),
    Prisma.sql`
      SELECT "heardSound", "createdAt" AS at, observations IS NOT NULL AS cites,
        CASE WHEN "rivalId" IS NOT NULL OR EXISTS (SELECT FROM "DraftRun" WHERE "rivalId" = run.id)
          THEN 'a model' ELSE author END AS name
      FROM "DraftRun" run WHERE id = ${draftRunId}`,
  );
  return drafter;
}
