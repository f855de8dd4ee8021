import { describe, expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "@/lib/team/access";
import { claim, handIn, personIn, send, verdictOn } from "@/testing/study";
import { newVideoStudy, noMatch, openVideos } from "@/testing/video-study";
import { noteSighting } from "../sightings";
import { loadRecords } from "../study/load";
import type { AssignmentView } from "./assignment";
import { listMyWork } from "./my-work";
import { startRevision } from "./revise";

const LIGHTING = { kind: "added", value: "1" } as const;

describe("a concealed queue", () => {
  const pairsBy = (generator: string) =>
    Array.from({ length: 100 }, (_, n) => [
      `${generator}/${1000 + n}-a`,
      `${generator}/${1000 + n}-b`,
    ]).flat();

  async function queueOf(projectId: string) {
    const slots = await db().slot.findMany({
      where: { projectId, freeAt: { not: null } },
      orderBy: { position: "asc" },
      select: { item: { select: { id: true, key: true } } },
    });
    return slots.map(({ item }) => item);
  }

  // Each bound fails by chance less than once in a thousand million runs.
  test("is shuffled, and puts a pair's videos side by side no more than chance does", async () => {
    const { projectId, rater } = await newVideoStudy();
    await openVideos(projectId, pairsBy("early"));
    const queue = await queueOf(projectId);
    const keys = queue.map(({ key }) => key);
    const steps = keys.slice(1).map((key, index) => [keys[index], key]);
    // Expected: half of the steps go up, and one pair meets.
    expect(Math.abs(steps.filter(([from, to]) => from < to).length - 99.5)).toBeLessThan(30);
    expect(steps.filter(([from, to]) => from.slice(0, -1) === to.slice(0, -1)).length).toBeLessThan(14);
    expect((await claim(rater, projectId)).clip.id).toBe(queue[0].id);
  });

  test("mixes a generator that comes later among what is left", async () => {
    const { projectId } = await newVideoStudy();
    await openVideos(projectId, pairsBy("early"));
    const done = (await queueOf(projectId)).slice(0, 100).map(({ id }) => id);
    await db().slot.updateMany({ where: { itemId: { in: done } }, data: { freeAt: null } });
    await openVideos(projectId, pairsBy("late"));
    const next = (await queueOf(projectId)).slice(0, 75);
    expect(next.filter(({ key }) => key.startsWith("early")).length).toBeGreaterThan(3);
  });
});

describe("correcting a study's record", () => {
  async function rate(person: Actor, projectId: string) {
    const assignment = await claim(person, projectId);
    await handIn(person, assignment, ...noMatch(assignment));
    return assignment;
  }

  const reopen = (person: Actor, { clip }: AssignmentView) =>
    startRevision(person, clip.id) as Promise<AssignmentView>;

  async function lightingBy({ id }: Actor, projectId: string) {
    return (await loadRecords(projectId))
      .filter(({ userId }) => userId === id)
      .map(({ values }) => values.V1);
  }

  test("replaces it once submitted, whatever others have handed in, and leaves theirs", async () => {
    const { projectId, rater, lead } = await newVideoStudy();
    await db().project.update({ where: { id: projectId }, data: { workflow: { annotators: 2 } } });
    await openVideos(projectId, ["a"]);
    const first = await rate(rater, projectId);
    await expect(reopen(lead, first)).rejects.toThrow("You have submitted nothing");
    await rate(lead, projectId);
    expect((await listMyWork(rater, projectId, {})).rows).toMatchObject([
      { key: first.clip.key, about: "Awe", builtOn: null, action: "reopen" },
    ]);

    const correction = await reopen(rater, first);
    await send(rater, correction, verdictOn(correction, "V1", LIGHTING));
    expect(await lightingBy(rater, projectId)).toEqual(["0"]);
    expect(await handIn(rater, correction)).toEqual({ status: "applied" });
    expect([await lightingBy(rater, projectId), await lightingBy(lead, projectId)]).toEqual([["1"], ["0"]]);
    expect(await db().slot.count({ where: { projectId, freeAt: null } })).toBe(2);
  });

  test("works on one that came in after its place had gone to someone else", async () => {
    const { projectId, rater } = await newVideoStudy();
    await openVideos(projectId, ["a"]);
    const late = await claim(rater, projectId);
    await db().slot.updateMany({ where: { projectId }, data: { freeAt: new Date(0) } });
    await rate(await personIn(projectId, "annotator"), projectId);
    expect(await handIn(rater, late, ...noMatch(late))).toEqual({ status: "applied" });

    const correction = await reopen(rater, late);
    await handIn(rater, correction, verdictOn(correction, "V1", LIGHTING));
    expect(await lightingBy(rater, projectId)).toEqual(["1"]);
  });

  test("does not bring back one that a lead set aside", async () => {
    const { projectId, rater } = await newVideoStudy();
    await openVideos(projectId, ["a"]);
    const first = await rate(rater, projectId);
    await db().assignment.update({ where: { id: first.id }, data: { isSetAside: true } });
    expect(await handIn(rater, await reopen(rater, first))).toEqual({ status: "applied" });
    expect(await loadRecords(projectId)).toEqual([]);
  });

  test("ends for a lead who has looked at the item, even with the correction open", async () => {
    const { projectId, lead } = await newVideoStudy();
    await openVideos(projectId, ["a"]);
    const first = await rate(lead, projectId);
    const correction = await reopen(lead, first);
    await noteSighting(first.clip.id, lead.id);
    expect(await handIn(lead, correction, verdictOn(correction, "V1", LIGHTING))).toMatchObject({
      status: "refused",
    });
    await send(lead, correction, { type: "skip", reason: "Discarded" });

    await expect(reopen(lead, first)).rejects.toThrow("seen what raters must not");
    expect((await listMyWork(lead, projectId, {})).rows).toMatchObject([{ builtOn: "seen", action: null }]);
    expect(await lightingBy(lead, projectId)).toEqual(["0"]);
  });
});
