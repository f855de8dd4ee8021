import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { applyEdit } from "@/lib/protocols/answers";
import type { Change } from "@/lib/protocols/edit";
import { FULL_CHAIN, NOOR } from "@/testing/chains";
import {
  acceptances,
  claim,
  handIn,
  newStudy,
  send,
  SMALL_CHAIN,
  submissionOf,
  verdictOn,
  verifyNext,
} from "@/testing/study";
import { getAssignment } from "./assignment";
import { saveEdits } from "./save-edits";

async function atWork(chain = FULL_CHAIN) {
  const study = await newStudy({ recital: [chain] });
  const assignment = await claim(study.annotator, study.projectId);
  const stored = async () => (await getAssignment(study.annotator, assignment.id)).answers;
  return { ...study, assignment, stored, verdicts: async () => (await stored()).annotations[0].verdicts };
}

test("the kind of a verdict follows from its value, whatever the sender called it", async () => {
  const { annotator, assignment, verdicts } = await atWork();
  await send(
    annotator,
    assignment,
    verdictOn(assignment, "intensity", { kind: "corrected", value: "High" }),
    verdictOn(assignment, "anchor", { kind: "corrected", value: FULL_CHAIN.anchor! }),
    verdictOn(assignment, "polarity", { kind: "added", value: "Mixed" }),
  );
  expect(await verdicts()).toEqual({
    intensity: { kind: "accepted" },
    anchor: { kind: "accepted" },
    polarity: { kind: "corrected", value: "Mixed" },
  });
});

test("a bad edit is refused by name, and the edits around it are kept", async () => {
  const { annotator, assignment, verdicts } = await atWork();
  const outcomes = await send(
    annotator,
    assignment,
    verdictOn(assignment, "event", { kind: "accepted" }),
    verdictOn(assignment, "polarity", { kind: "corrected", value: "Glad\0\ud800" }),
    verdictOn(assignment, "belief", { kind: "added", value: "This part is switched off." }),
    verdictOn(assignment, "goal", { kind: "corrected", value: "x".repeat(20_001) }),
    { type: "rejectEpisode", episodeId: randomUUID(), reason: "None such" },
    verdictOn(assignment, "evidence", { kind: "corrected", value: " a\0b " }),
  );
  expect(outcomes).toEqual([
    { status: "applied" },
    { status: "refused", message: expect.stringMatching(/^Polarity: .*Positive/) },
    { status: "refused", message: 'This project has no field "belief".' },
    { status: "refused", message: "Goal: This is longer than 20,000 characters." },
    { status: "refused", message: "This clip has no such chain." },
    { status: "applied" },
  ]);
  expect(await verdicts()).toEqual({
    event: { kind: "accepted" },
    evidence: { kind: "corrected", value: "ab" },
  });
});

test("an edit sent again is not applied again", async () => {
  const { annotator, assignment, verdicts } = await atWork();
  const first = { id: randomUUID(), change: verdictOn(assignment, "event", { kind: "accepted" }) };
  await Promise.all([1, 2].map(() => saveEdits(annotator, assignment.id, [first])));
  await send(annotator, assignment, {
    ...first.change,
    verdict: { kind: "rejected" },
    basedOn: first.id,
  } as Change);
  expect(await saveEdits(annotator, assignment.id, [first])).toEqual([{ status: "applied" }]);
  expect(await verdicts()).toEqual({ event: { kind: "rejected" } });
  expect(await db().edit.count({ where: { assignmentId: assignment.id } })).toBe(2);
});

test("an edit on a stale version of its field is a conflict, while other fields merge", async () => {
  const { annotator, assignment, verdicts } = await atWork();
  await send(annotator, assignment, verdictOn(assignment, "intensity", { kind: "corrected", value: "Low" }));
  const outcomes = await send(
    annotator,
    assignment,
    verdictOn(assignment, "intensity", { kind: "accepted" }),
    verdictOn(assignment, "polarity", { kind: "accepted" }),
  );
  expect(outcomes).toMatchObject([
    { status: "conflict", verdict: { kind: "corrected", value: "Low" } },
    { status: "applied" },
  ]);
  expect(await verdicts()).toEqual({
    intensity: { kind: "corrected", value: "Low" },
    polarity: { kind: "accepted" },
  });
});

test("the server stores what the browser shows for the same edits", async () => {
  const { annotator, assignment, stored } = await atWork();
  const episodeId = randomUUID();
  const changes: Change[] = [
    { type: "addPerson", label: "[Usher]" },
    { type: "addPerson", label: NOOR },
    { type: "addEpisode", episodeId },
    {
      type: "verdict",
      episodeId,
      field: "subject",
      verdict: { kind: "added", value: "[Usher]" },
      basedOn: null,
    },
    verdictOn(assignment, "goal", null),
    { type: "rejectEpisode", episodeId: assignment.answers.annotations[0].id, reason: "Wrong moment" },
    { type: "unsuitable", reason: "No sound" },
  ];
  const edits = changes.map((change) => ({ id: randomUUID(), change }));
  await saveEdits(annotator, assignment.id, edits);
  const shown = edits.reduce(applyEdit, assignment.answers);
  const [drafted, added] = shown.annotations;
  expect(await stored()).toEqual({ ...shown, annotations: [drafted, { ...added, key: "recital-c2" }] });
});

test("a field with no draft can be neither accepted nor rejected", async () => {
  const { annotator, assignment } = await atWork();
  const episodeId = randomUUID();
  const [, outcome] = await send(
    annotator,
    assignment,
    { type: "addEpisode", episodeId },
    { type: "verdict", episodeId, field: "event", verdict: { kind: "accepted" }, basedOn: null },
  );
  expect(outcome).toEqual({ status: "refused", message: "Event has no draft to be accepted." });
});

test("submitted answers no longer change, and a late edit is logged", async () => {
  const { projectId, annotator } = await newStudy();
  const { id } = await verifyNext(annotator, projectId);
  const before = await getAssignment(annotator, id);
  const [outcome] = await send(annotator, before, verdictOn(before, "event", { kind: "rejected" }));
  expect(outcome.status).toBe("refused");
  expect(await getAssignment(annotator, id)).toEqual(before);
  expect(await db().edit.count({ where: { assignmentId: id, outcome: { equals: outcome } } })).toBe(1);
});

test("a component is accepted at once only where the project allows it, and the log says that it was", async () => {
  const { projectId, annotator, assignment, verdicts } = await atWork();
  const change = { ...verdictOn(assignment, "event", { kind: "accepted" }), together: true } as Change;
  await send(annotator, assignment, change);
  expect(await verdicts()).toEqual({});
  await db().project.update({ where: { id: projectId }, data: { acceptTogether: true } });
  await send(annotator, assignment, change);
  expect(await verdicts()).toEqual({ event: { kind: "accepted" } });
  expect(
    await db().edit.findMany({ where: { assignmentId: assignment.id }, orderBy: { sequence: "asc" } }),
  ).toMatchObject([
    { outcome: { status: "refused", message: "In this project, each field is accepted on its own." } },
    { outcome: { status: "applied" }, change: { together: true } },
  ]);
});

test("active time adds up, counts once when sent twice, and may come after the submission", async () => {
  const { annotator, assignment } = await atWork(SMALL_CHAIN);
  const episodeId = assignment.answers.annotations[0].id;
  const activity = (activeMs: number, anchorPlayed: boolean): Change => ({
    type: "activity",
    episodeId,
    activeMs,
    anchorPlayed,
  });
  const first = { id: randomUUID(), change: activity(1200, true) };
  await saveEdits(annotator, assignment.id, [first, first]);
  expect(await handIn(annotator, assignment, ...acceptances(assignment))).toEqual({ status: "applied" });
  await send(annotator, assignment, activity(300, false));
  expect(await db().annotation.findMany({ where: { episodeId } })).toMatchObject([
    { activeMs: 1500, anchorPlayed: true },
  ]);
});

test("a submission comes behind its edits in one request, and verifies once however often it is sent", async () => {
  const { projectId, annotator, assignment } = await atWork(SMALL_CHAIN);
  const changes: Change[] = [...acceptances(assignment), { type: "addPerson", label: "[Usher]" }];
  const edits = changes.map((change) => ({ id: randomUUID(), change }));
  edits.push({ id: randomUUID(), change: { type: "submit", basedOn: edits.map(({ id }) => id) } });
  const outcomes = await Promise.all([1, 2].map(() => saveEdits(annotator, assignment.id, edits)));
  expect(outcomes.flat()).toEqual(Array(10).fill({ status: "applied" }));
  expect(await db().resolution.count({ where: { episode: { projectId } } })).toBe(1);
});

test("a submission is refused after any change that its tab did not see", async () => {
  const { annotator, assignment } = await atWork(SMALL_CHAIN);
  const episodeId = assignment.answers.annotations[0].id;
  await send(annotator, assignment, ...acceptances(assignment));
  const elsewhere: Change[] = [
    verdictOn(assignment, "event", { kind: "added", value: "A list is read." }),
    { type: "evidence", episodeId, field: "event", evidence: { start: 1, end: 2 }, cited: true },
    { type: "renamePerson", id: NOOR, label: "[Usher]" },
    { type: "rejectEpisode", episodeId, reason: "Not there" },
    { type: "unsuitable", reason: "A monologue" },
  ];
  for (const change of elsewhere) {
    const seen = await getAssignment(annotator, assignment.id);
    expect(await send(annotator, seen, change, submissionOf(seen))).toEqual([
      { status: "applied" },
      { status: "refused", message: expect.stringContaining("differs from what you saw") },
    ]);
  }
  expect(await handIn(annotator, assignment)).toEqual({ status: "applied" });
});
