import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { type Answers, applyEdit } from "@/lib/protocols/answers";
import type { Change, Edit, Outcome } from "@/lib/protocols/edit";
import type { Verdict } from "@/lib/protocols/verdict";
import { FULL_CHAIN, NOOR, SEEDED } from "@/testing/chains";
import { claim, newStudy, personIn, send, SMALL_CHAIN, verdictOn } from "@/testing/study";
import { getAssignment } from "./assignment";
import { saveAtOnce, saveEdits, saveUnderLocks } from "./save-edits";
import { loadOwnWork } from "./stored-work";

type Move = (annotation: Answers["annotations"][number]) => Change;

const VERDICTS: (Verdict | null)[] = [
  null,
  { kind: "accepted" },
  { kind: "rejected" },
  { kind: "corrected", value: 'It\'s "late" \\ 晚' },
];
const fields = fc.constantFrom("event", "goal", "no such field");

const moves = fc.oneof<fc.Arbitrary<Move>[]>(
  fc.tuple(fields, fc.constantFrom(...VERDICTS), fc.boolean()).map(([field, verdict, isStale]) => {
    return ({ id, versions }) => {
      const basedOn = isStale ? null : (versions[field] ?? null);
      return { type: "verdict", episodeId: id, field, verdict, basedOn };
    };
  }),
  fc.tuple(fields, fc.nat(2), fc.boolean()).map(([field, start, cited]) => {
    return ({ id }) => ({ type: "evidence", episodeId: id, field, evidence: { start, end: 9 }, cited });
  }),
  fc.tuple(fc.nat(5000), fc.boolean()).map(([activeMs, anchorPlayed]) => {
    return ({ id }) => ({ type: "activity", episodeId: id, activeMs, anchorPlayed });
  }),
  fc.constantFrom<Move>(
    ({ id }) => ({ type: "rejectEpisode", episodeId: id, reason: "Not there" }),
    ({ id }) => ({ type: "rejectEpisode", episodeId: id, reason: null }),
    () => ({ type: "renamePerson", id: NOOR, label: "[Usher]" }),
  ),
);

test("however edits are batched, what is stored is what the applied ones make of the answers", async () => {
  const batches = fc.array(fc.array(fc.tuple(moves, fc.nat(1)), { minLength: 1, maxLength: 6 }), {
    minLength: 3,
    maxLength: 5,
  });
  const runs = 8;
  const clips = Array.from({ length: runs }, (_, n) => [`clip-${n}`, [FULL_CHAIN, FULL_CHAIN]]);
  const { projectId } = await newStudy(Object.fromEntries(clips));
  const statuses = new Set<Outcome["status"]>();

  await fc.assert(
    fc.asyncProperty(batches, async (planned) => {
      const annotator = await personIn(projectId, "annotator");
      const { id: assignmentId, answers: first } = await claim(annotator, projectId);
      let expected = first;
      let activeMs = 0;
      const log: (Edit & { outcome: Outcome })[] = [];
      for (const batch of planned) {
        const edits = batch.map(([move, chain]) => ({
          id: randomUUID(),
          change: move(expected.annotations[chain]),
        }));
        const outcomes = await saveEdits(annotator, assignmentId, edits);
        expect(await saveEdits(annotator, assignmentId, edits)).toEqual(outcomes);
        for (const [n, edit] of edits.entries()) {
          log.push({ ...edit, outcome: outcomes[n] });
          statuses.add(outcomes[n].status);
          if (outcomes[n].status !== "applied") continue;
          expected = applyEdit(expected, edit);
          if (edit.change.type === "activity") activeMs += edit.change.activeMs;
        }
      }
      const where = { assignmentId };
      expect((await getAssignment(annotator, assignmentId)).answers).toEqual(expected);
      expect(await db().edit.findMany({ where, orderBy: { sequence: "asc" } })).toMatchObject(log);
      const { _sum } = await db().annotation.aggregate({ where, _sum: { activeMs: true } });
      expect(_sum.activeMs ?? 0).toBe(activeMs);
    }),
    { ...SEEDED, numRuns: runs, endOnFailure: true },
  );
  expect([...statuses].sort()).toEqual(["applied", "conflict", "refused"]);
});

test("an edit that was judged before another save landed stores nothing, and is judged again", async () => {
  const { projectId, annotator } = await newStudy({ recital: [SMALL_CHAIN] });
  const assignment = await claim(annotator, projectId);
  const late = [{ id: randomUUID(), change: verdictOn(assignment, "subject", { kind: "rejected" }) }];
  const read = await loadOwnWork(annotator, assignment.id);
  await send(annotator, assignment, verdictOn(assignment, "subject", { kind: "accepted" }));

  expect(await saveAtOnce(annotator, read, late)).toBeUndefined();
  expect(await db().edit.count({ where: { id: late[0].id } })).toBe(0);
  expect(await saveUnderLocks(annotator, read, late)).toMatchObject([
    { status: "conflict", verdict: { kind: "accepted" } },
  ]);
});
