import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "@/lib/team/access";
import { FULL_CHAIN } from "@/testing/chains";
import { benchmarkOf, evaluationOf, linesOf } from "@/testing/small-benchmark";
import { newStudy, personIn, verifyNext } from "@/testing/study";
import { textModel, worked } from "@/testing/text-model";
import { continueEvaluation } from "../evaluation/start";
import { getLeaderboard } from "../leaderboard/leaderboard";
import { getValidationSheet } from "../qa/validation";
import { answerQuestion, countQuestionsFor, passQuestion, takeQuestion } from "./answering";
import { createBaseline, setBaselineOpen } from "./baselines";
import { listBaselines } from "./report";

/** `annotator` has verified the clip `a`. A clip `loose` came with a QA file, and is no item. */
async function baselineOn(clips: string[], tasks: string[]) {
  const study = await newStudy({ a: [FULL_CHAIN], b: [FULL_CHAIN] });
  const { projectId, lead, annotator } = study;
  await verifyNext(annotator, projectId);
  const lines = clips
    .flatMap((clip) => linesOf(clip, [FULL_CHAIN]))
    .filter(({ task }) => tasks.includes(task));
  const benchmarkId = await benchmarkOf(projectId, lines, (await db().media.findFirstOrThrow()).hash);
  const { id } = await createBaseline(lead, projectId, { benchmarkId, perTask: 50, seed: "1" });
  return {
    ...study,
    id,
    lines,
    benchmarkId,
    newcomer: () => personIn(projectId, "annotator"),
    take: async (actor: Actor) => (await takeQuestion(actor, projectId)).question!,
    report: async () => (await listBaselines(lead, projectId, benchmarkId))[0],
  };
}

test("a person gets one question on each clip that they have not seen, and never a reference", async () => {
  const { projectId, lead, annotator, newcomer, take, report } = await baselineOn(
    ["a", "b", "loose"],
    ["T1", "T3"],
  );
  const [first, second] = [await newcomer(), await newcomer()];
  const counts = [];
  for (const person of [annotator, lead, first]) counts.push(await countQuestionsFor(person, projectId));
  expect(counts).toEqual([2, 2, 3]);

  const [held, other] = await Promise.all([take(first), take(second)]);
  expect(other.id).not.toBe(held.id);
  expect(await take(first)).toEqual(held);
  await expect(passQuestion(second, projectId, held.id)).rejects.toThrow("not yours");

  for (let question = await take(first); question; question = await take(first)) {
    const isT1 = question.fields.some(({ key }) => key === "polarity");
    expect(JSON.stringify(question)).not.toMatch(isT1 ? /tight smile|Bitter/ : /younger pupil|her parents/);
    await answerQuestion(
      first,
      projectId,
      question.id,
      isT1 ? { polarity: ["Negative"] } : { external_reality: ["?"] },
    );
  }
  const answered = await db().baselineQuestion.findMany({ where: { userId: first.id } });
  expect(answered.map(({ clipKey }) => clipKey).sort()).toEqual(["a", "b", "loose"]);
  expect(await db().sighting.count({ where: { userId: first.id } })).toBe(2);
  expect(await report()).toMatchObject({ people: 1, stranded: 0, comparison: null });
});

test("a question goes to someone else when its holder validates the clip, passes, or stays away", async () => {
  const { projectId, lead, newcomer, take, report } = await baselineOn(["a"], ["T2"]);
  const answer = (actor: Actor, id: string) =>
    answerQuestion(actor, projectId, id, { tactic_type: ["None"] });
  const [validator, passer, absent, last] = [
    await newcomer(),
    await newcomer(),
    await newcomer(),
    await newcomer(),
  ];

  const { id } = await take(validator);
  await getValidationSheet(validator, projectId, { state: "pending" });
  await expect(answer(validator, id)).rejects.toThrow("elsewhere");
  await passQuestion(passer, projectId, (await take(passer)).id);
  expect([await take(validator), await take(passer)]).toEqual([null, null]);

  await take(absent);
  expect(await take(last)).toBeNull();
  await db().baselineQuestion.update({ where: { id }, data: { heldUntil: new Date(0) } });
  await passQuestion(last, projectId, (await take(last)).id);
  await expect(answer(absent, id)).rejects.toThrow("not yours");
  expect(await db().sighting.count({ where: { userId: absent.id } })).toBe(1);
  expect((await report()).stranded).toBe(0);
  await passQuestion(lead, projectId, (await take(lead)).id);
  expect((await report()).stranded).toBe(1);
});

test("people are judged and scored like a model, beside the models on the same pairs", async () => {
  const { id, projectId, lead, lines, benchmarkId, newcomer, take, report } = await baselineOn(
    ["a", "b"],
    ["T2"],
  );
  const person = await newcomer();
  const question = await take(person);
  const answer = (values: Record<string, string[]>) => answerQuestion(person, projectId, question.id, values);
  await expect(answer({ tactic_type: ["Guessing"] })).rejects.toThrow(
    'tactic_type: "Guessing" is not one of its labels.',
  );
  await expect(answer({ tactic_type: ["None", "Substitution"] })).rejects.toThrow("one value");
  await expect(answer({ polarity: ["Mixed"] })).rejects.toThrow("does not ask");
  await expect(answer({ goal: [] })).rejects.toThrow("at least one");
  await answer({ tactic_type: ["Substitution"], target_affect_state: ["Fear"], goal: ["To stay."] });
  await answer({ tactic_type: ["None"] });

  // Right on the pair that the person answered, and silent on the other.
  const { lineId } = await db().baselineQuestion.findUniqueOrThrow({ where: { id: question.id } });
  await evaluationOf(benchmarkId, "Model", { [lineId]: lines.find((line) => line.id === lineId)?.answer });
  await setBaselineOpen(lead, projectId, id, false);
  expect(await take(person)).toBeNull();
  const scores = async () =>
    (await report()).comparison?.rows.map(({ name, standing }) => `${name} ${standing.score}`);
  expect(await scores()).toEqual(["People 50", "Model 100", "Majority labels 100"]);

  const judge = await textModel(() => ({ json: { reason: "Close.", adequacy: 0.5, redundancy: 0 } }));
  const { evaluationId } = await db().baseline.findUniqueOrThrow({ where: { id } });
  await worked((await continueEvaluation(lead, projectId, evaluationId, { judgeId: judge.id })).run!);
  // Tactic 1, target 0, goal 0.5, and no evidence.
  expect(await scores()).toEqual(["People 37.5", "Majority labels 50"]);
  const { entries } = await getLeaderboard(lead, projectId, benchmarkId);
  expect(entries.find(({ name }) => name === "People")).toMatchObject({
    rank: null,
    standing: { score: 37.5 },
    notes: [expect.stringContaining("sample of 1 pair")],
  });

  await setBaselineOpen(lead, projectId, id, true);
  expect(await report()).toMatchObject({ comparison: null, tasks: [{ key: "T2", asked: 2, answered: 1 }] });
  expect(await countQuestionsFor(person, projectId)).toBe(1);
});
