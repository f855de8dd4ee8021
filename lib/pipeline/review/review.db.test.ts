import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Change } from "@/lib/protocols/edit";
import type { Actor } from "@/lib/team/access";
import { NOOR, TEACHER } from "@/testing/chains";
import { corrected, pass, sheetOf, verifiedOn } from "@/testing/review";
import {
  acceptances,
  approveAll,
  claim,
  handIn,
  newStudy,
  pairsOf,
  personIn,
  SMALL_CHAIN,
  verdictOn,
  verifyNext,
} from "@/testing/study";
import { listMyWork } from "../annotation/my-work";
import { startRevision } from "../annotation/revise";
import { askSecondOpinions } from "../assignment/assign";
import type { Workflow } from "../assignment/workflow";
import { loadOpinions } from "../opinions";
import { getOverview } from "../overview/overview";
import { addComment } from "./comments";
import { listReviews } from "./queue";
import { reopen, sendBack } from "./reopen";
import { passPart, rule } from "./rulings";

const CHAIN = {
  ...SMALL_CHAIN,
  polarity: "Negative",
  intensity: "High",
  fine_description: "Stung.",
  facial_expression: "A frown.",
};
const OTHER = { ...SMALL_CHAIN, subject: TEACHER };

async function team(
  clips = { a: [CHAIN] } as Parameters<typeof newStudy>[0],
  workflow: Partial<Workflow> = { annotators: 2 },
) {
  const study = await newStudy(clips, workflow);
  const { projectId, itemIds, lead } = study;
  const queue = (show: "open" | "waiting" | "settled" = "open") =>
    listReviews(lead, projectId, { show }).then(({ rows }) => rows);
  return {
    ...study,
    itemId: itemIds[0],
    queue,
    ada: study.annotator,
    bo: await personIn(projectId, "annotator"),
  };
}

async function answer(
  person: Actor,
  projectId: string,
  more: (assignment: Awaited<ReturnType<typeof claim>>) => Change[],
) {
  const assignment = await claim(person, projectId);
  const accepted = acceptances(assignment);
  const changes = more(assignment);
  const isChanged = (one: Change) =>
    changes.some(
      (other) =>
        one.type === "verdict" &&
        other.type === "verdict" &&
        one.episodeId === other.episodeId &&
        one.field === other.field,
    );
  expect(await handIn(person, assignment, ...accepted.filter((one) => !isChanged(one)), ...changes)).toEqual({
    status: "applied",
  });
  return assignment.answers.annotations.map(({ id }) => id);
}

test("nothing is verified until all are in; then agreed chains verify themselves and the rest wait for a lead", async () => {
  const { projectId, itemId, lead, ada, bo, queue } = await team({ a: [CHAIN, OTHER] });
  const [first] = await answer(ada, projectId, (mine) => [verdictOn(mine, "intensity", corrected("Low"))]);
  expect(await verifiedOn(itemId)).toEqual([null, null]);
  await answer(bo, projectId, (mine) => [verdictOn(mine, "fine_description", corrected("Hurt."))]);

  const both = [ada.id, bo.id];
  expect(await verifiedOn(itemId)).toMatchObject([
    null,
    { method: "unanimous", origins: { subject: { verdict: "accepted", userIds: both } } },
  ]);
  expect(await queue()).toMatchObject([{ reason: "disputed", episodes: 1, disputes: 2 }]);
  expect(await getOverview(lead, projectId)).toMatchObject({ toReview: 1, stages: { in_review: 1 } });
  await expect(startRevision(ada, itemId)).rejects.toMatchObject({ code: "forbidden" });
  await expect(startRevision(lead, itemId)).rejects.toThrow("is in review");

  const handedIn = await db().submission.findMany({ where: { assignment: { itemId } } });
  await expect(pass(lead, projectId, itemId, first, { "field/intensity": "Low" })).rejects.toThrow(
    "not settled",
  );
  const choices = { "field/intensity": "Low", "field/fine_description": "Wounded." };
  await expect(pass(lead, projectId, itemId, first, { ...choices, "field/subject": null })).rejects.toThrow(
    "no subject",
  );
  await expect(
    pass(lead, projectId, itemId, first, { ...choices, "field/intensity": "Huge" }),
  ).rejects.toMatchObject({ code: "invalid" });
  await pass(lead, projectId, itemId, first, choices);

  const [settled, agreed] = await verifiedOn(itemId);
  expect(settled).toMatchObject({
    method: "adjudicated",
    values: { ...CHAIN, intensity: "Low", fine_description: "Wounded." },
  });
  expect(settled!.origins.intensity).toEqual({
    verdict: "corrected",
    userIds: [ada.id],
    adjudicatedBy: lead.id,
  });
  expect(settled!.origins.fine_description).toEqual({
    verdict: "corrected",
    userIds: [],
    adjudicatedBy: lead.id,
  });
  expect(settled!.origins.polarity).toEqual({ verdict: "accepted", userIds: both });
  expect(agreed!.number).toBe(1);
  expect([await queue(), (await pairsOf(projectId)).length]).toEqual([[], 1]);
  expect(await db().submission.findMany({ where: { assignment: { itemId } } })).toEqual(handedIn);

  const revision = await startRevision(lead, itemId);
  await handIn(lead, revision, verdictOn(revision, "polarity", corrected("Mixed")));
  const [revised] = await verifiedOn(itemId);
  expect(revised).toMatchObject({ method: "revised", values: { intensity: "Low", polarity: "Mixed" } });
  expect(revised!.origins.intensity).toEqual(settled!.origins.intensity);
});

test("two who submit at the same moment leave the clip verified once", async () => {
  const { projectId, itemId, ada, bo } = await team();
  await Promise.all([verifyNext(ada, projectId), verifyNext(bo, projectId)]);
  expect(await verifiedOn(itemId)).toMatchObject([{ method: "unanimous", number: 1 }]);
});

test("kept against rejected, and suitable against unsuitable, are disputes, and the graver comes first", async () => {
  const { projectId, itemIds, lead, ada, bo, queue } = await team({
    text: [CHAIN],
    kept: [CHAIN],
    clip: [CHAIN],
  });
  const chains = [];
  for (let n = 0; n < 3; n++) chains.push(...(await answer(ada, projectId, () => [])));
  await answer(bo, projectId, (mine) => [verdictOn(mine, "fine_description", corrected("Hurt."))]);
  await answer(bo, projectId, ({ answers }) => [
    { type: "rejectEpisode", episodeId: answers.annotations[0].id, reason: "Unseen" },
  ]);
  await answer(bo, projectId, () => [{ type: "unsuitable", reason: "Dark" }]);
  expect((await queue()).map(({ key }) => key)).toEqual(["clip", "kept", "text"]);

  await pass(lead, projectId, itemIds[1], chains[1], { kept: "Unseen" });
  await expect(pass(lead, projectId, itemIds[2], chains[2])).rejects.toThrow("as a whole first");
  await pass(lead, projectId, itemIds[2], "item", { suitable: null });
  expect(await verifiedOn(itemIds[2])).toEqual([null]);
  await pass(lead, projectId, itemIds[2], chains[2]);
  expect([await verifiedOn(itemIds[1]), await verifiedOn(itemIds[2])]).toMatchObject([
    [null],
    [{ values: CHAIN }],
  ]);
  expect(await queue()).toMatchObject([{ key: "text" }]);
});

test("chains that two people added can be merged, and then count as one for agreement", async () => {
  const { projectId, itemId, lead, ada, bo } = await team();
  const added = [randomUUID(), randomUUID()];
  for (const [index, person] of [ada, bo].entries()) {
    const values = { ...OTHER, anchor: { start: 10 + index, end: 14 } };
    const episodeId = added[index];
    await answer(person, projectId, () => [
      { type: "addEpisode", episodeId },
      ...Object.entries(values).map(([field, value]): Change => ({
        type: "verdict",
        episodeId,
        field,
        verdict: { kind: "added", value },
        basedOn: null,
      })),
    ]);
  }
  const voices = (await sheetOf(lead, projectId)).columns.map(({ id }) => id);
  await expect(
    rule(lead, itemId, { voices, point: `${added[0]}/same`, choice: { value: added[1] } }),
  ).rejects.toMatchObject({ code: "invalid" });
  await rule(lead, itemId, { voices, point: `${added[1]}/same`, choice: { value: added[0] } });
  await rule(lead, itemId, { voices, point: `${added[0]}/field/anchor`, cause: "ambiguous_clip" });
  await pass(lead, projectId, itemId, added[0], { "field/anchor": { start: 11, end: 14 } });

  expect(await verifiedOn(itemId)).toMatchObject([
    {},
    { origins: { subject: { verdict: "added", userIds: [ada.id, bo.id] } } },
    null,
  ]);
  expect((await loadOpinions(projectId)).map(({ answers }) => answers.episodes[1].id)).toEqual([
    added[0],
    added[0],
  ]);
  expect(await db().ruling.count({ where: { review: { itemId }, cause: "ambiguous_clip" } })).toBe(1);
});

test("work that is sent back returns to its author alone, with the comments, and agreement keeps the first answers", async () => {
  const { projectId, itemId, lead, ada, bo, queue } = await team();
  const [episodeId] = await answer(ada, projectId, () => []);
  await verifyNext(bo, projectId, { intensity: corrected("Low") });
  const { columns } = await sheetOf(lead, projectId);
  await addComment(lead, itemId, { episodeId, field: "intensity", text: "She shouts." });
  await sendBack(lead, itemId, { submissionId: columns[1].id, note: "Listen again." });
  expect([await queue(), await queue("waiting")]).toMatchObject([[], [{ itemId }]]);
  expect((await listMyWork(bo, projectId, {})).rows).toMatchObject([
    { state: "sent_back", action: "continue" },
  ]);

  await db().slot.updateMany({ where: { itemId, freeAt: { not: null } }, data: { freeAt: new Date(0) } });
  await expect(claim(await personIn(projectId, "annotator"), projectId)).rejects.toThrow(
    "assigned_to_others",
  );
  const again = await claim(bo, projectId);
  expect(again.sentBack).toMatchObject({ note: "Listen again.", comments: [{ text: "She shouts." }] });
  expect(again.answers.annotations[0].verdicts.intensity).toEqual(corrected("Low"));
  await handIn(bo, again, verdictOn(again, "intensity", corrected("Medium")));

  const stale = { voices: columns.map(({ id }) => id), part: episodeId, choices: {} };
  await expect(passPart(lead, itemId, stale)).rejects.toThrow("changed while you were looking");
  await pass(lead, projectId, itemId, episodeId, { "field/intensity": "Medium" });
  expect((await loadOpinions(projectId)).map(({ answers }) => answers.episodes[0].values.intensity)).toEqual([
    "High",
    "Low",
  ]);
});

test("a measure-only second opinion reopens nothing; one that counts does, and the chain stands meanwhile", async () => {
  for (const measureOnly of [true, false]) {
    const { projectId, itemId, lead, ada, bo, queue } = await team(undefined, {});
    await verifyNext(ada, projectId);
    await approveAll(lead, projectId);
    expect(await askSecondOpinions(lead, projectId, { count: 5, measureOnly })).toEqual({
      assigned: 1,
      passedOver: [],
    });
    await verifyNext(bo, projectId, { intensity: corrected("Low") });
    expect(await queue()).toHaveLength(measureOnly ? 0 : 1);
    expect(await verifiedOn(itemId)).toMatchObject([{ method: "single", number: 1, values: CHAIN }]);
    expect(await pairsOf(projectId)).toMatchObject([{ state: "approved" }]);
    expect(await loadOpinions(projectId)).toHaveLength(2);
  }
});

test("a sampled clip waits for a lead though nobody differs, and a verified chain can be reopened", async () => {
  const { projectId, itemId, lead, ada, queue } = await team(undefined, { reviewShare: 1 });
  const [episodeId] = await answer(ada, projectId, () => []);
  expect([await verifiedOn(itemId), await queue()]).toMatchObject([[null], [{ reason: "sampled" }]]);
  await pass(lead, projectId, itemId, episodeId);
  expect(await sheetOf(lead, projectId, itemId)).toMatchObject({
    state: "verified",
    columns: [{ who: null }, { counts: false }],
  });

  await reopen(lead, itemId, { part: episodeId });
  expect([await verifiedOn(itemId), await queue()]).toMatchObject([
    [{ number: 1 }],
    [{ reason: "reopened" }],
  ]);
  await pass(lead, projectId, itemId, episodeId, { "field/intensity": "Low" });
  expect(await verifiedOn(itemId)).toMatchObject([
    { number: 2, method: "adjudicated", origins: { polarity: { userIds: [ada.id] } } },
  ]);
  expect(await queue("settled")).toHaveLength(2);
});

test("until the other's answers are in, a person may change their own; one person's new name for someone is taken", async () => {
  const { projectId, itemId, ada, bo } = await team();
  await verifyNext(ada, projectId, { intensity: corrected("Low") });
  const amendment = await startRevision(ada, itemId);
  await handIn(ada, amendment, verdictOn(amendment, "intensity", { kind: "accepted" }));
  const late = await startRevision(ada, itemId);
  await answer(bo, projectId, () => [{ type: "renamePerson", id: NOOR, label: "Nur" }]);

  expect(await handIn(ada, late, verdictOn(late, "intensity", corrected("Medium")))).toEqual({
    status: "applied",
    overtaken: true,
  });
  expect(await verifiedOn(itemId)).toMatchObject([{ method: "unanimous", values: CHAIN }]);
  expect((await pairsOf(projectId))[0].line).toContain("Nur");
});
