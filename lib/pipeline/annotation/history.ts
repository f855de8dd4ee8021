import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { ChangeOf, Outcome } from "@/lib/protocols/edit";
import { type Field, fieldsOf, type FieldValue } from "@/lib/protocols/field";
import { textSchema } from "@/lib/protocols/text-schema";
import { valueSchema } from "@/lib/protocols/value-schema";
import { type Verdict, verdictFor } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { shownDrafter } from "./shown-drafts";
import { loadOwnWork } from "./stored-work";

export const historyQuerySchema = z.object({ episodeId: z.uuid(), field: textSchema(100) });

interface Entry {
  who: string;
  at: string;
}

export interface DraftEntry extends Entry {
  type: "draft";
  value: FieldValue;
}

export interface VerdictEntry extends Entry {
  type: "verdict";
  /** Null, like `to`, where the field had no verdict. */
  from: Verdict | null;
  to: Verdict | null;
  /** The field had been changed elsewhere first, and stayed at `from`. */
  lostConflict: boolean;
  /** Accepted with the rest of its component, by one key. */
  together: boolean;
}

export type HistoryEntry = DraftEntry | VerdictEntry;

/** The assignment, and each one that it revises in turn. */
async function lineageOf(assignmentId: string): Promise<string[]> {
  const rows = await db().$queryRaw<{ id: string }[]>`
    WITH RECURSIVE lineage AS (
      SELECT id, "basedOnId" FROM "Assignment" WHERE id = ${assignmentId}
      UNION
      SELECT earlier.id, earlier."basedOnId"
      FROM lineage JOIN "Submission" handed ON handed.id = lineage."basedOnId"
        JOIN "Assignment" earlier ON earlier.id = handed."assignmentId")
    SELECT id FROM lineage`;
  return rows.map(({ id }) => id);
}

/** The log holds what was sent. What was stored is the cleaned value, under the kind that follows from it. */
function asStored(field: Field, drafted: FieldValue | undefined, sent: Verdict | null): Verdict | null {
  if (!sent || !("value" in sent)) return sent;
  return verdictFor(drafted, valueSchema(field).safeParse(sent.value).data ?? sent.value);
}

async function verdictEntries(
  assignmentId: string,
  episodeId: string,
  field: Field,
  drafted: FieldValue | undefined,
): Promise<VerdictEntry[]> {
  const sought = { type: "verdict", episodeId, field: field.key };
  const edits = await db().edit.findMany({
    where: {
      assignmentId: { in: await lineageOf(assignmentId) },
      AND: Object.entries(sought).map(([key, equals]) => ({ change: { path: [key], equals } })),
    },
    orderBy: { sequence: "asc" },
    include: { assignment: { select: { user: { select: { name: true } } } } },
  });

  const entries: VerdictEntry[] = [];
  let standing: Verdict | null = null;
  for (const edit of edits) {
    const { status } = fromJson<Outcome>(edit.outcome);
    if (status === "refused") continue;
    const change = fromJson<ChangeOf<"verdict">>(edit.change);
    const to = asStored(field, drafted, change.verdict);
    entries.push({
      type: "verdict",
      who: edit.assignment.user.name,
      at: edit.createdAt.toISOString(),
      from: standing,
      to,
      lostConflict: status === "conflict",
      together: change.together === true,
    });
    if (status === "applied") standing = to;
  }
  return entries;
}

/** Oldest first, starting from the draft where the field has one. Refused edits changed nothing, and are left out. */
export async function fieldHistory(
  actor: Actor,
  assignmentId: string,
  { episodeId, field: key }: z.infer<typeof historyQuerySchema>,
): Promise<HistoryEntry[]> {
  const { assignment, project, answers } = await loadOwnWork(actor, assignmentId);
  const { protocol, settings } = protocolOf(project);
  const field = fieldsOf(protocol.form(settings)).find((each) => each.key === key);
  if (!field) throw new ExpectedError("invalid", `This project has no field "${key}".`);
  const episode = answers.annotations.find(({ id }) => id === episodeId);
  if (!episode) throw new ExpectedError("not_found", "This clip has no such chain.");

  const value = episode.draft?.[field.key];
  const verdicts = await verdictEntries(assignmentId, episodeId, field, value);
  const drafter = await shownDrafter(assignment);
  if (value === undefined || !drafter) return verdicts;
  return [{ type: "draft", who: drafter.name, at: drafter.at.toISOString(), value }, ...verdicts];
}
