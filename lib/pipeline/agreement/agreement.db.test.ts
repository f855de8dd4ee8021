import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { db, type Prisma } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import type { Values } from "@/lib/protocols/field";
import { NOOR, TEACHER } from "@/testing/chains";
import { newStudy, personIn, SMALL_CHAIN } from "@/testing/study";
import { textModel, worked } from "@/testing/text-model";
import { getAgreement } from "./agreement";
import { listCases } from "./cases";
import { getFieldDetail } from "./field-detail";
import { takingTurns } from "./give-way";
import { startJudging } from "./judging";
import type { AgreementFilter } from "./study";

type Said = Values | "rejected" | "unsuitable";
type Turn = Partial<Prisma.AssignmentUncheckedCreateInput> & { independent?: boolean };

/** Clips of one chain each, and three annotators. */
async function team(clips: number) {
  const keys = Array.from({ length: clips }, (_, n) => `clip-${n}`);
  const { projectId, itemIds, lead, annotator } = await newStudy(
    Object.fromEntries(keys.map((key) => [key, [SMALL_CHAIN]])),
  );
  const people = [annotator, await personIn(projectId, "annotator"), await personIn(projectId, "annotator")];

  async function says(person: number, clip: number, said: Said, { independent, ...turn }: Turn = {}) {
    const itemId = itemIds[clip];
    const { id } = await db().episode.findFirstOrThrow({ where: { itemId } });
    const values = typeof said === "string" ? SMALL_CHAIN : { ...SMALL_CHAIN, ...said };
    const episodes = [
      { id, rejection: said === "rejected" ? "no" : null, values, verdicts: {}, evidence: {} },
    ];
    const answers = toJson({
      episodes,
      roster: [],
      trackFixes: [],
      unsuitable: said === "unsuitable" ? "no" : null,
    });
    const submission = { create: { answers, independent } };
    await db().assignment.create({
      data: { itemId, userId: people[person].id, state: "submitted", submission, ...turn },
    });
  }

  async function figures(filter?: AgreementFilter) {
    const { fields } = await getAgreement(lead, projectId, filter);
    return Object.fromEntries(fields.map((field) => [field.key, field]));
  }
  return { projectId, itemIds, lead, people, says, figures };
}

const about = (value: number) => ({ value: expect.closeTo(value, 9) });

test("each field gets the measure of its kind, over the chains where two people filled it", async () => {
  const { projectId, itemIds, lead, people, says, figures } = await team(5);
  await says(0, 0, { intensity: "None", polarity: "Mixed", event: "She drops the cup.", object: NOOR });
  await says(1, 0, { intensity: "None", polarity: "Mixed", event: "she DROPS a plate", object: TEACHER });
  await says(0, 1, {
    intensity: "Low",
    coarse_category: ["Fear"],
    anchor: { start: 0, end: 3 },
    goal: "To hide.",
  });
  await says(1, 1, { intensity: "High", coarse_category: ["Fear", "Sadness"], anchor: { start: 2, end: 4 } });
  await says(0, 2, { intensity: "High", mental_effect: { person: NOOR, text: "Doubt." } });
  await says(1, 2, { intensity: "High", mental_effect: { person: TEACHER, text: "Doubt." } });
  await says(0, 3, { intensity: "Low" });
  await says(1, 3, "rejected");
  await says(0, 4, { intensity: "Low" });
  await says(1, 4, "unsuitable");
  // None of these is an opinion from before review.
  await says(2, 0, { intensity: "High" }, { kind: "check" });
  await says(2, 1, { intensity: "High" }, { kind: "practice" });
  await says(0, 1, { intensity: "High" }, { independent: false });

  expect(await figures()).toMatchObject({
    // The three pairs of lib/stats/measures.test.ts.
    intensity: {
      measure: "α, ordinal",
      n: 3,
      estimate: about(1 - 20 / 90),
      labels: {
        kappa: about(4 / 7),
        fleiss: about(10 / 22),
        raw: about(2 / 3),
        mostConfused: ["Low", "High"],
      },
    },
    coarse_category: {
      measure: "α, MASI",
      estimate: about(1 - (5 * (2 / 3)) / (8 + 2 / 3)),
      labels: { kappa: about(1) },
    },
    polarity: { n: 1, estimate: { value: null, reason: "no_variation" }, labels: { raw: about(1) } },
    goal: { n: 0, estimate: { value: null, reason: "no_data" } },
    event: { measure: "word overlap", estimate: about(2 / 6), judge: null },
    mental_effect: { estimate: about(0) },
    object: { measure: "same person", estimate: about(0) },
    anchor: { measure: "overlap in time", estimate: about(2.25 / 3), shownToBlind: true },
    "chain-kept": { n: 4, labels: { raw: about(3 / 4) } },
    "clip-suitable": { n: 5, labels: { raw: about(4 / 5) } },
  });

  const { pairs, confusion } = await getFieldDetail(lead, projectId, "intensity");
  expect(pairs).toMatchObject([
    { people: [{ id: people[0].id }, { id: people[1].id }], n: 3, estimate: about(4 / 7) },
  ]);
  expect(confusion!.labels.map(({ id }) => id)).toEqual(["None", "Low", "High"]);
  expect(confusion!.counts.map((row) => row.join(""))).toEqual(["100", "001", "011"]);

  const cell = { row: "High", column: "Low", from: 0 };
  expect(await listCases(lead, projectId, "intensity", cell)).toMatchObject({
    total: 1,
    cases: [
      {
        itemId: itemIds[1],
        clip: "clip-1",
        chain: { person: NOOR },
        answers: [{ value: "Low" }, { value: "High" }],
      },
    ],
  });
  expect(await db().sighting.findMany({ where: { userId: lead.id } })).toMatchObject([
    { itemId: itemIds[1] },
  ]);

  const busyLead = await personIn(projectId, "lead");
  await db().assignment.create({ data: { itemId: itemIds[1], userId: busyLead.id } });
  expect(await listCases(busyLead, projectId, "intensity", cell)).toMatchObject({ cases: [], withheld: 1 });
  await expect(getFieldDetail(lead, projectId, "mood")).rejects.toThrow('no field "mood"');
});

test("blind, assisted and mixed pairs are measured apart, and pilot clips and old guidelines can be left out", async () => {
  const { projectId, itemIds, lead, says, figures } = await team(2);
  await says(0, 0, { polarity: "Mixed" }, { guidelinesVersion: 2 });
  await says(1, 0, { polarity: "Mixed" }, { guidelinesVersion: 1 });
  await says(2, 0, { polarity: "Positive" }, { guidelinesVersion: 2, blind: true, kind: "measure_only" });
  await says(0, 1, { polarity: "Positive" }, { blind: true });
  await says(1, 1, { polarity: "Negative" }, { blind: true });
  await db().item.update({ where: { id: itemIds[1] }, data: { isPilot: true } });

  const raw = async (filter: AgreementFilter) => (await figures(filter)).polarity.labels!.raw.value;
  expect([await raw({}), await raw({ withoutPilot: true }), await raw({ guidelinesFrom: 2 })]).toEqual([
    1 / 4,
    1 / 3,
    0,
  ]);
  expect(await getAgreement(lead, projectId, { pairing: "blind" })).toMatchObject({
    clips: 1,
    people: 2,
    pilotClips: 1,
  });
  expect((await getFieldDetail(lead, projectId, "polarity")).pairings).toMatchObject([
    { pairing: "assisted", n: 1, labels: { raw: about(1) } },
    { pairing: "blind", n: 1, labels: { raw: about(0) } },
    { pairing: "mixed", n: 1, labels: { raw: about(0) } },
  ]);
  expect(await listCases(lead, projectId, "polarity", { pairing: "mixed", from: 0 })).toMatchObject({
    total: 2,
  });
});

test("a judge rates texts blind; a failure is no rating, and nothing is asked twice", async () => {
  const { projectId, lead, people, says, figures } = await team(2);
  const keys = [
    "environment",
    "event",
    "external_reality",
    "internal_driver",
    "goal",
    "evidence",
    "vocal_cues",
  ];
  const texts = (who: string) => Object.fromEntries(keys.map((key) => [key, `${who} on ${key}`]));
  for (const clip of [0, 1]) {
    await says(0, clip, { ...texts(`first${clip}`), body_language: "Sits." });
    await says(1, clip, { ...texts(`second${clip}`), body_language: "sits." });
  }
  let isFiltered = true;
  const judge = await textModel(({ first }: { first: string }) => {
    if (isFiltered && first.endsWith("1 on event")) return { fail: "invalid" };
    return { json: { reason: "", rating: first.includes("0 on") ? "Same" : "overlapping" } };
  });

  const started = await startJudging(lead, projectId, { modelId: judge.id });
  await expect(startJudging(lead, projectId, { modelId: judge.id })).rejects.toThrow("being judged already");
  expect(await worked(started)).toMatchObject({ state: "finished", done: 1, failed: 1 });
  expect(judge.calls).toHaveLength(14);
  for (const { id } of people) expect(judge.calls.map(({ text }) => text).join()).not.toContain(id);
  expect(await figures()).toMatchObject({
    event: { judge: { model: judge.name, ratings: { same: 1, different: 0, unrated: 1 }, same: about(1) } },
    goal: { judge: { ratings: { same: 1, overlapping: 1, unrated: 0 }, same: about(0.5) } },
    body_language: { judge: { ratings: { same: 2 } } },
  });

  isFiltered = false;
  expect(await worked(await startJudging(lead, projectId, { modelId: judge.id }))).toMatchObject({
    total: 1,
    done: 1,
  });
  expect(judge.calls).toHaveLength(15);
  expect((await figures()).event.judge).toMatchObject({ same: about(0.5) });
  await expect(startJudging(lead, projectId, { modelId: judge.id })).rejects.toThrow("nothing to rate");

  await says(1, 0, { goal: "Something else." }, { kind: "amendment" });
  expect((await figures()).goal.judge).toMatchObject({ ratings: { same: 0, overlapping: 1, unrated: 1 } });
});

test("a long computation lets waiting work through", async () => {
  let hasRun = false;
  void setImmediate().then(() => (hasRun = true));
  const giveWay = takingTurns();
  for (let step = 0; step < 1e7 && !hasRun; step++) await giveWay();
  expect(hasRun).toBe(true);
});
