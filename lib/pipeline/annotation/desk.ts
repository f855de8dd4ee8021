import { Prisma, type Transaction } from "@/lib/platform/database/client";
import { preparedRow } from "@/lib/platform/database/prepared";
import { applyEdit } from "@/lib/protocols/answers";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import { storableText } from "@/lib/protocols/value";
import { renewedLease } from "./assignment";
import { type StoredWork, UNNAMED_EDITS } from "./stored-work";

/** Renewing a lease rewrites each of its slot's indexes, which is too much for every save. */
const RENEW_EVERY_MS = 60_000;

/** What edits have done to `answers` and the log since the desk was last stored. */
interface Unstored {
  log: (Edit & { outcome: Outcome })[];
  /** By episode that an edit has touched: the time to add, and the fields that have a new verdict. */
  episodes: Map<string, { activeMs: number; fields: Set<string> }>;
}

/** What edits are applied on. `answers` and `assignment` are replaced whenever one changes them. */
export interface Desk extends StoredWork {
  unstored: Unstored;
}

/** Inside a transaction that holds the assignment's lock. */
export interface LockedDesk extends Desk {
  tx: Transaction;
}

export function openDesk(work: StoredWork): Desk {
  const { editIds, outcomes } = work;
  return {
    ...work,
    editIds: [...editIds],
    outcomes: new Map(outcomes),
    unstored: { log: [], episodes: new Map() },
  };
}

export const APPLIED: Outcome = { status: "applied" };

export function refused(message: string): Outcome {
  return { status: "refused", message };
}

/** Does to the answers what the browser has done to its own. Call it once the edit has passed its checks. */
export function accept(desk: Desk, edit: Edit): Outcome {
  const { id, change } = edit;
  desk.answers = applyEdit(desk.answers, edit);
  if (!UNNAMED_EDITS.includes(change.type)) desk.editIds.push(id);
  if ("episodeId" in change) {
    const { episodes } = desk.unstored;
    const touched = episodes.get(change.episodeId) ?? { activeMs: 0, fields: new Set() };
    if (change.type === "activity") touched.activeMs += change.activeMs;
    if (change.type === "verdict") touched.fields.add(change.field);
    episodes.set(change.episodeId, touched);
  }
  return APPLIED;
}

export function logEdit(desk: Desk, edit: Edit, outcome: Outcome): Outcome {
  desk.outcomes.set(edit.id, outcome);
  desk.unstored.log.push({ ...edit, outcome });
  return outcome;
}

function unstoredRows({ answers, unstored }: Desk): string {
  const annotations = [];
  const verdicts = [];
  for (const { id, rejection, evidence, anchorPlayed, ...annotation } of answers.annotations) {
    const touched = unstored.episodes.get(id);
    if (!touched) continue;
    annotations.push({ id, rejection, evidence, anchorPlayed, activeMs: touched.activeMs });
    for (const field of touched.fields)
      verdicts.push({ id, field, ...annotation.verdicts[field], version: annotation.versions[field] });
  }
  // The log keeps a refused value too, which no schema has cleaned.
  return JSON.stringify({ annotations, verdicts, log: unstored.log }, (_key, value: unknown) =>
    typeof value === "string" ? storableText(value) : value,
  );
}

/**
 * Writes what is unstored and renews the lease, in one statement that locks the slot and then the assignment. With
 * `ifStillAt`, it stores nothing unless the assignment's row is at that version. Returns whether it stored.
 */
export async function storeDesk(
  tx: Transaction,
  desk: Desk,
  ifStillAt: string | null = null,
): Promise<boolean> {
  if (desk.unstored.log.length === 0) return true;
  const { id } = desk.assignment;
  const { isStored } = await preparedRow<{ isStored: boolean }>(
    tx,
    Prisma.sql`
      WITH lease AS (${renewedLease(id, RENEW_EVERY_MS)}),
      turn AS (
        UPDATE "Assignment" SET blind = blind
        WHERE id = ${id} AND (SELECT count(*) FROM lease) >= 0 AND COALESCE(xmin::text = ${ifStillAt}, true)
        RETURNING id, ${unstoredRows(desk)}::jsonb AS unstored),
      annotations AS (
        INSERT INTO "Annotation" AS work ("assignmentId", "episodeId", rejection, evidence, "anchorPlayed", "activeMs")
        SELECT turn.id, given.* FROM turn, jsonb_to_recordset(unstored -> 'annotations')
          AS given(id text, rejection text, evidence jsonb, "anchorPlayed" boolean, "activeMs" int)
        ON CONFLICT ("assignmentId", "episodeId") DO UPDATE SET rejection = excluded.rejection,
          evidence = excluded.evidence, "anchorPlayed" = excluded."anchorPlayed",
          "activeMs" = work."activeMs" + excluded."activeMs"),
      verdicts AS (
        INSERT INTO "Verdict" ("assignmentId", "episodeId", field, kind, value, version)
        SELECT turn.id, given.* FROM turn, jsonb_to_recordset(unstored -> 'verdicts')
          AS given(id text, field text, kind "VerdictKind", value jsonb, version text)
        ON CONFLICT ("assignmentId", "episodeId", field)
          DO UPDATE SET kind = excluded.kind, value = excluded.value, version = excluded.version),
      log AS (
        INSERT INTO "Edit" ("assignmentId", id, change, outcome, "createdAt")
        SELECT turn.id, given.*, clock_timestamp() FROM turn, jsonb_to_recordset(unstored -> 'log')
          AS given(id text, change jsonb, outcome jsonb))
      SELECT EXISTS (SELECT FROM turn) AS "isStored"`,
  );
  desk.unstored = { log: [], episodes: new Map() };
  return isStored;
}
