import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { chainWith } from "@/testing/chains";
import {
  acceptances,
  claim,
  newStudy,
  pairsOf,
  personIn,
  send,
  SMALL_CHAIN,
  verdictOn,
  verifyNext,
} from "@/testing/study";
import { getOverview } from "../overview/overview";
import { getAssignment } from "./assignment";
import { openWithoutDrafts } from "./open-items";
import { startRevision } from "./revise";
import { submit } from "./submit";

function resolutionsOf(projectId: string) {
  return db().resolution.findMany({ where: { episode: { projectId } }, orderBy: { number: "asc" } });
}

test("a drafted field with no verdict stops the submission, and nothing is written", async () => {
  const { projectId, annotator } = await newStudy();
  await expect(verifyNext(annotator, projectId, { goal: null })).rejects.toMatchObject({
    code: "unfinished",
    message: "Chain 1: 1 drafted field with no verdict.",
    details: { obstacles: [{ field: "goal" }] },
  });
  expect(await resolutionsOf(projectId)).toEqual([]);
  expect(await claim(annotator, projectId)).toMatchObject({ state: "leased", progress: { done: 0 } });
});

test("the server checks the rules itself", async () => {
  const { projectId, annotator } = await newStudy({
    recital: [chainWith({ anchor: { start: 80, end: 95 } })],
  });
  const tactic = { kind: "corrected", value: "Fabrication" } as const;
  await expect(verifyNext(annotator, projectId, { tactic_type: tactic })).rejects.toMatchObject({
    details: { obstacles: [{ field: "anchor" }, { field: "tactic_type" }] },
  });
});

test("verified values are the accepted, corrected and added ones, each with its origin", async () => {
  const { projectId, annotator } = await newStudy({
    recital: [chainWith({ event: undefined, belief: "Switched off." })],
  });
  const assignment = await claim(annotator, projectId);
  const verdicts = {
    intensity: { kind: "corrected", value: "Low" },
    event: { kind: "added", value: "A list is read out." },
    physical_effect: { kind: "rejected" },
  } as const;
  await send(annotator, assignment, ...acceptances(assignment, verdicts));
  await submit(annotator, assignment.id);

  const [{ values, origins, method }] = await resolutionsOf(projectId);
  expect(values).toEqual(
    chainWith({ intensity: "Low", event: "A list is read out.", physical_effect: undefined }),
  );
  expect(method).toBe("single");
  expect(origins).toMatchObject({
    intensity: { verdict: "corrected", userIds: [annotator.id] },
    event: { verdict: "added" },
    polarity: { verdict: "accepted" },
  });
});

test("submitting twice at once verifies once", async () => {
  const { projectId, annotator } = await newStudy();
  const assignment = await claim(annotator, projectId);
  await send(annotator, assignment, ...acceptances(assignment));
  expect(await Promise.all([1, 2].map(() => submit(annotator, assignment.id)))).toEqual(
    Array(2).fill({ overtaken: false }),
  );
  expect(await resolutionsOf(projectId)).toHaveLength(1);
  expect(await pairsOf(projectId)).toHaveLength(7);
});

test("a rejected chain and an unsuitable clip need no verdicts and yield nothing", async () => {
  const { projectId, annotator } = await newStudy({ a: [SMALL_CHAIN], b: [SMALL_CHAIN] });
  const a = await claim(annotator, projectId);
  await send(annotator, a, {
    type: "rejectEpisode",
    episodeId: a.answers.annotations[0].id,
    reason: "Not there",
  });
  await submit(annotator, a.id);
  const b = await claim(annotator, projectId);
  await send(annotator, b, ...acceptances(b), { type: "unsuitable", reason: "A monologue" });
  await submit(annotator, b.id);
  expect(await getOverview(annotator, projectId)).toMatchObject({
    stages: { verified: 1, unsuitable: 1 },
    drafts: 2,
    verified: 0,
    qa: { pending: 0 },
  });
});

test("a clip with no chain at all is submitted only as unsuitable", async () => {
  const { projectId, lead } = await newStudy({ a: null });
  await openWithoutDrafts(lead, projectId);
  await expect(verifyNext(lead, projectId)).rejects.toThrow("This clip has no chain");
});

test("a lead's revision stands beside the annotator's answers, which stay as they were", async () => {
  const { projectId, lead, annotator } = await newStudy();
  const original = await verifyNext(annotator, projectId);
  const before = await getAssignment(annotator, original.id);
  const revision = await startRevision(lead, original.clip.id);
  expect((await startRevision(lead, original.clip.id)).id).toBe(revision.id);
  await send(lead, revision, verdictOn(revision, "intensity", { kind: "corrected", value: "Low" }));
  expect(await resolutionsOf(projectId)).toHaveLength(1);
  await submit(lead, revision.id);

  expect(await getAssignment(annotator, original.id)).toEqual(before);
  expect(await resolutionsOf(projectId)).toMatchObject([
    { number: 1, values: { intensity: "High" } },
    {
      number: 2,
      method: "revised",
      values: { intensity: "Low" },
      origins: { intensity: { userIds: [lead.id] }, polarity: { userIds: [annotator.id] } },
    },
  ]);
});

test("an annotator may revise their own clip until someone else has, and nobody else's", async () => {
  const { projectId, lead, annotator } = await newStudy();
  const { clip } = await verifyNext(annotator, projectId);
  await expect(startRevision(await personIn(projectId, "annotator"), clip.id)).rejects.toMatchObject({
    code: "forbidden",
  });
  const mine = await startRevision(annotator, clip.id);
  await submit(lead, (await startRevision(lead, clip.id)).id);
  await expect(startRevision(annotator, clip.id)).rejects.toMatchObject({ code: "forbidden" });

  await send(annotator, mine, verdictOn(mine, "intensity", { kind: "corrected", value: "Low" }));
  expect(await submit(annotator, mine.id)).toEqual({ overtaken: true });
  expect(await resolutionsOf(projectId)).toHaveLength(1);
});
