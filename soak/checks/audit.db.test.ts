import { randomUUID } from "node:crypto";
import { beforeAll, expect, test, vi } from "vitest";
import { getAssignment } from "@/lib/pipeline/annotation/assignment";
import { saveEdits } from "@/lib/pipeline/annotation/save-edits";
import { decidePair } from "@/lib/pipeline/qa/decide";
import { createRun } from "@/lib/pipeline/runs/runs";
import * as client from "@/lib/platform/database/client";
import type { Change } from "@/lib/protocols/edit";
import { FULL_CHAIN } from "@/testing/chains";
import { pass } from "@/testing/review";
import { acceptances, claim, newStudy, pairsOf, submissionOf } from "@/testing/study";
import { Ledger } from "../ledger";
import { audit } from "./audit";

const ledger = new Ledger();

/** One clip, annotated, reviewed and validated, with a finished job. */
beforeAll(async () => {
  const { projectId, itemIds, lead, annotator } = await newStudy({ a: [FULL_CHAIN] }, { reviewShare: 1 });
  const assignment = await claim(annotator, projectId);
  const episodeId = assignment.answers.annotations[0].id;
  async function save(...changes: Change[]) {
    const edits = changes.map((change) => ({ id: randomUUID(), change }));
    ledger.noteMade(assignment.id, edits);
    const outcomes = await saveEdits(annotator, assignment.id, edits);
    for (const [index, edit] of edits.entries()) ledger.noteAnswer(edit, outcomes[index]);
  }
  await save(...acceptances(assignment), { type: "activity", episodeId, activeMs: 700, anchorPlayed: true });
  await save(submissionOf(await getAssignment(annotator, assignment.id)));
  await pass(lead, projectId, itemIds[0], episodeId);
  ledger.passes.push({ itemId: itemIds[0], part: episodeId });
  const [{ id, hash }] = await pairsOf(projectId);
  await decidePair(lead, id, { hash, state: "approved" });
  ledger.decisions.set(id, { hash, state: "approved" });
  await createRun(client.db(), { projectId, kind: "convert", itemIds });
  await client.db().step.updateMany({ data: { state: "done" } });
  await client.db().run.updateMany({ data: { state: "finished" } });
});

/** The findings on the database as these statements leave it. They are rolled back. */
async function findingsAfter(sql: string, known = ledger) {
  const undo = new Error("Rolled back.");
  let found: string[] = [];
  const tampering = client.transaction(async (tx) => {
    for (const statement of sql.split(";").filter(Boolean)) await tx.$executeRawUnsafe(statement);
    const spy = vi.spyOn(client, "db").mockReturnValue(tx as ReturnType<typeof client.db>);
    const { findings } = await audit(known).finally(() => spy.mockRestore());
    found = Object.entries(findings).flatMap(([kind, list]) => list.map((text) => `${kind}: ${text}`));
    throw undo;
  });
  await expect(tampering).rejects.toBe(undo);
  return found;
}

const TIME_REPORT = `change->>'type' = 'activity'`;
const another = (person: string) =>
  `INSERT INTO "Assignment" (id, "itemId", "userId") SELECT 'other', "itemId", ${person} FROM "Assignment"`;
const SECOND_PLACE = `UPDATE "Project" SET workflow = '{"annotators": 2}';
  INSERT INTO "Slot" ("itemId", n, "projectId") SELECT "itemId", n + 1, "projectId" FROM "Slot"`;
const LEAD = `(SELECT id FROM "User" WHERE name = 'lead')`;

test("honest work has no findings", async () => {
  expect(await findingsAfter("")).toEqual([]);
});

test.each([
  [`DELETE FROM "Edit" WHERE ${TIME_REPORT}`, /^lost: .* not in the log/],
  [
    `UPDATE "Edit" SET change = change || '{"activeMs": 1}' WHERE ${TIME_REPORT}`,
    /^lost: .* logged otherwise/,
  ],
  [`UPDATE "Edit" SET outcome = '{"status": "refused"}' WHERE ${TIME_REPORT}`, /^lost: .* logged otherwise/],
  [`UPDATE "QaPair" SET state = 'pending'`, /^lost: .* not approved/],
  [`DELETE FROM "Ruling"`, /^lost: The lead's pass/],
  [
    `INSERT INTO "Edit" ("assignmentId", id, change, outcome)
     SELECT "assignmentId", 'again', change, outcome FROM "Edit" WHERE ${TIME_REPORT}`,
    /^duplicated: .* a row too many/,
  ],
  [
    `INSERT INTO "DraftRun" (id, "itemId", "rosterId", source, author)
     SELECT 'again', "itemId", "rosterId", source, author FROM "DraftRun"`,
    /^duplicated: "a" was given drafts more than once/,
  ],
  [`UPDATE "Annotation" SET "activeMs" = "activeMs" * 2`, /^diverged: Replaying/],
  [`UPDATE "Verdict" SET kind = 'rejected' WHERE field = 'anchor'`, /^diverged: Replaying/],
  [`DELETE FROM "Verdict" WHERE field = 'anchor'`, /^diverged: Replaying/],
  [`UPDATE "Assignment" SET state = 'leased'`, /^diverged: Replaying/],
  [`UPDATE "Edit" SET sequence = -sequence`, /^diverged: .* out of order/],
  [
    `DELETE FROM "Tally" WHERE name = 'pairs.approved'`,
    /^diverged: The count of pairs.approved is off by -1/,
  ],
  [another(LEAD), /^overassigned: "a" has 2 people in 1 places/],
  [`${SECOND_PLACE}; ${another(`"userId"`)}`, /^overassigned: Someone has "a" twice/],
  [`${SECOND_PLACE}; ${another(LEAD)}`, /^overassigned: .* without a place/],
  [`UPDATE "Run" SET state = 'active'`, /^stuck: The convert job .* is active/],
  [`UPDATE "Step" SET state = 'failed'`, /^stuck: .* 1 steps undone/],
  [`UPDATE "Item" SET state = 'converting'`, /^stuck: "a" is converting/],
  [`UPDATE "Item" SET verification = 0`, /^stuck: .* neither verified nor in review/],
  [`DELETE FROM "QaPair"`, /^stuck: .* does not have the pairs/],
])("tampering is found: %s", async (sql, finding) => {
  expect(await findingsAfter(sql)).toContainEqual(expect.stringMatching(finding));
});

test("an edit that got no answer is stuck, and one that was refused is an error", async () => {
  const other = new Ledger();
  const [waiting, refused] = [1, 2].map(() => ({
    id: randomUUID(),
    change: { type: "skip", reason: "x" } as const,
  }));
  other.noteMade("assignment", [waiting, refused]);
  other.noteAnswer(refused, { status: "refused", message: "No." });
  const found = await findingsAfter("", other);
  expect(found).toContain(`stuck: The edit ${waiting.id} was never acknowledged.`);
  expect(found).toContainEqual(expect.stringMatching(/^errors: A skip got .*No\./));
});
