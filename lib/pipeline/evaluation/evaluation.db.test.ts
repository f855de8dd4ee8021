import { describe, expect, it } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { chainWith, NOOR, TEACHER } from "@/testing/chains";
import { benchmarkWith, isRating, jsonLines, linesOf, RATING, servedModel } from "@/testing/evaluation-lab";
import type { Play } from "@/testing/provider-server";
import { approveAll, newStudy, verifyNext } from "@/testing/study";
import { worked } from "@/testing/text-model";
import { tracerCallOf, tracerReply } from "@/testing/tracer";
import { createRelease } from "../release/freeze";
import { uploadAnswers } from "./answer-files";
import { readLines } from "./benchmarks";
import { changeEvaluation, type EvaluationStatus, getEvaluation } from "./evaluations";
import { benchmarkOfFile } from "./from-file";
import { benchmarkOfRelease } from "./from-release";
import { evaluationOrderSchema } from "./order";
import { uploadRatings } from "./ratings";
import { answersTo, evaluationsOn } from "./results";
import { scoreOf } from "./score";
import { continueEvaluation, startEvaluation } from "./start";

async function finished(projectId: string, { id, run }: EvaluationStatus) {
  if (run?.state === "active") await worked(run);
  return getEvaluation(OPERATOR, projectId, id);
}

async function evaluated({ projectId, ...benchmark }: { projectId: string }, order: object) {
  const parsed = evaluationOrderSchema.parse({ ...benchmark, ...order });
  return finished(projectId, await startEvaluation(OPERATOR, projectId, parsed));
}

const [T1, T2, T3, T4] = linesOf("clip-1");
const TEXTS = [
  ...["external_reality", "internal_driver", "fine_description", "facial_expression", "body_language"],
  ...["vocal_cues", "verbal_content", "goal", "evidence"],
];

describe("the model under test", () => {
  it.each(["direct", "tracer"])(
    "is told nothing of any reference, draft or correction (%s)",
    async (method) => {
      const marked = (mark: string) => Object.fromEntries(TEXTS.map((key) => [key, `‹${mark} ${key}›`]));
      const effect = { person: TEACHER, text: "‹kept mental_effect›" };
      const draft = chainWith({ ...marked("kept"), mental_effect: effect, goal: "‹drafted goal›" });
      const { projectId, lead } = await newStudy({ recital: [draft] });
      await verifyNext(lead, projectId, { goal: { kind: "corrected", value: "‹corrected goal›" } });
      await approveAll(lead, projectId);
      const { id: releaseId } = await createRelease(OPERATOR, projectId, { name: "v1", videos: false });
      const benchmark = await benchmarkOfRelease(lead, projectId, { releaseId });
      await db().benchmarkClip.updateMany({
        where: { benchmarkId: benchmark.id },
        data: { cues: [{ start: 61, end: 65, text: "Of course." }] },
      });
      const model = await servedModel((call) => ({ json: tracerReply(call) ?? {} }));
      const evaluation = await evaluated(
        { projectId },
        { releaseId, modelId: model.id, method, evidence: "subtitles" },
      );
      expect(evaluation).toMatchObject({ answered: 7, unparsed: 0, isComplete: true });
      expect(benchmark.drafters).toEqual(["test"]);
      const [drafter] = await evaluationsOn({ ...benchmark, drafters: [`Other + ${model.name}`] });
      expect([evaluation.alsoDrafted, drafter.alsoDrafted]).toEqual([false, true]);

      const marksIn = (text: string): string[] => text.match(/‹.*?›/g) ?? [];
      const lines = await readLines(benchmark.id);
      expect(marksIn(JSON.stringify(lines.map(({ answer }) => answer)))).toContain("‹corrected goal›");
      const kept = new Set<string>();
      for (const line of lines) {
        const [{ calls }] = await answersTo(benchmark, line.id);
        const sent = calls.map(({ system, prompt }) => `${system}\n${prompt}`);
        const beyondItsQuestion = marksIn(sent.join()).filter((mark) => !line.question.includes(mark));
        expect(beyondItsQuestion, line.id).toEqual([]);
        for (const text of sent) kept.add(text);
      }
      // What was searched is all that the provider received.
      expect(new Set(model.calls.map(({ text }) => text))).toEqual(kept);
      expect(model.calls.filter((call) => tracerCallOf(call) === "observe")).toHaveLength(
        method === "tracer" ? 1 : 0,
      );
    },
  );

  it("gets the evidence that was chosen and no other, and a shape only where that is a setting", async () => {
    const lab = await benchmarkWith([T1]);
    const model = await servedModel(() => "{}", "gemini");
    const orders = [
      { evidence: "question" },
      { evidence: "subtitles", effort: "low" },
      { evidence: "frames", frames: 3 },
      { evidence: "both", enforceShape: true },
      { evidence: "video" },
    ];
    for (const order of [...orders, ...orders]) await evaluated(lab, { modelId: model.id, ...order });
    expect(
      model.calls.map((call) => [
        call.text.includes("This is clip-1"),
        call.images.length,
        call.videos?.length,
        call.format,
        call.effort,
      ]),
    ).toEqual([
      [false, 0, 0, "none", undefined],
      [true, 0, 0, "none", "low"],
      [false, 3, 0, "none", undefined],
      [true, 2, 0, "json_schema", undefined],
      [true, 0, 1, "none", undefined],
    ]);
    expect(await evaluationsOn(lab.benchmark)).toHaveLength(5);

    const other = await servedModel(() => "{}", "anthropic");
    await expect(evaluated(lab, { modelId: other.id, evidence: "video" })).rejects.toThrow(
      "Only Gemini takes video",
    );
    await expect(evaluated(lab, { modelId: other.id, frames: 101 })).rejects.toThrow("at most 100 frames");
  });

  it("reasons through TRACER over what another model saw, and is shown no frame itself", async () => {
    const lab = await benchmarkWith([T1, T3]);
    const observer = await servedModel((call) => ({ json: tracerReply(call) }));
    const model = await servedModel((call) => ({ json: tracerReply(call) }), "anthropic");
    const order = { method: "tracer", modelId: model.id, observerId: observer.id, frames: 3, effort: "high" };
    const evaluation = await evaluated(lab, order);
    expect((await scoreOf(OPERATOR, lab.projectId, evaluation))?.tasks.T1.score).toBe(100);
    expect(observer.calls.map(({ images }) => images.length)).toEqual([2, 3]);
    expect(new Set(model.calls.map(({ images, effort }) => `${images.length} ${effort}`))).toEqual(
      new Set(["0 high"]),
    );
  });

  it("scores zero for a reply that cannot be read, and nothing yet for a question without a reply", async () => {
    const lab = await benchmarkWith([T1, T2, T3, T4]);
    const plays: Play[] = [
      "She seems cross.",
      { fail: "invalid" },
      { text: '{"subject', finish: "cut_off" },
      `Here it is:\n\`\`\`json\n${JSON.stringify(T3.answer)}\n\`\`\``,
      { text: "I would rather not.", finish: "refused" },
      { json: T2.answer },
    ];
    const model = await servedModel(() => plays.shift()!, "openai");
    const order = { modelId: model.id, evidence: "question" };
    const first = await evaluated(lab, order);
    expect(first).toMatchObject({ answered: 3, unparsed: 2, isComplete: false, run: { failed: 1 } });
    expect(await scoreOf(OPERATOR, lab.projectId, first)).toBeNull();
    expect(model.calls[3]).toMatchObject({ text: model.calls[2].text, maxOutputTokens: 32_768 });

    const second = await evaluated(lab, { ...order, failed: true });
    expect(second).toMatchObject({ id: first.id, answered: 4, unparsed: 2, isComplete: true });
    expect(model.calls).toHaveLength(6);
    expect(await scoreOf(OPERATOR, lab.projectId, second)).toMatchObject({
      name: expect.stringContaining("not the TRACE-Score"),
      tasks: { T1: { score: 0, parsed: 0 }, T2: { score: 100, parsed: 1 } },
    });
  });
});

it("has a blind judge rate each text in separate calls, and takes a failed call for no rating", async () => {
  const second = linesOf("clip-2", {
    external_reality: "A string breaks.",
    internal_driver: "She had practised.",
  })[2];
  const lab = await benchmarkWith([T2, second]);
  const model = await servedModel((call) => ({
    json: call.text.includes(T2.question) ? T2.answer : second.answer,
  }));
  let [inFlight, mostInFlight, failures] = [0, 0, 1];
  const judge = await servedModel(
    async () => {
      mostInFlight = Math.max(mostInFlight, ++inFlight);
      await new Promise((resolve) => setTimeout(resolve, 20));
      inFlight--;
      return failures-- > 0 ? { fail: "invalid" } : RATING;
    },
    "anthropic",
    { concurrency: 8 },
  );
  const order = { modelId: model.id, judgeId: judge.id, evidence: "question", concurrency: 2 };
  const trial = await evaluated(lab, { ...order, limit: 1 });
  // One answer, and its two texts rated three times each.
  expect(trial).toMatchObject({ answered: 1, ratings: 5, ratingsShort: 1, isComplete: false });
  expect(trial.run).toMatchObject({ untried: 1, failed: 1, estimate: { calls: 7 } });

  const whole = await evaluated(lab, order);
  expect(whole).toMatchObject({ answered: 2, ratings: 10, ratingsShort: 0, isComplete: true });
  expect([model.calls.length, judge.calls.length]).toEqual([2, 11]);
  expect(mostInFlight).toBeLessThanOrEqual(2);
  expect(judge.calls.every(isRating) && !model.calls.some(isRating)).toBe(true);
  expect(judge.calls.filter(({ text }) => text.includes(model.name) || text.includes(model.modelId))).toEqual(
    [],
  );
  // T2: (1 + 1 + 0.75 + 0.75) / 4. T3: 0.75.
  expect((await scoreOf(OPERATOR, lab.projectId, whole))?.score).toBe((87.5 + 75) / 2);

  const other = await servedModel(() => ({ json: { ...RATING.json, adequacy: 1 } }));
  const rejudge = (replaceRatings: boolean) =>
    continueEvaluation(OPERATOR, lab.projectId, whole.id, { judgeId: other.id, replaceRatings });
  await expect(rejudge(false)).rejects.toThrow("has 10 ratings");
  expect(await getEvaluation(OPERATOR, lab.projectId, whole.id)).toEqual(whole);
  const rejudged = await finished(lab.projectId, await rejudge(true));
  expect((await scoreOf(OPERATOR, lab.projectId, rejudged))?.score).toBe(100);
});

it("takes answers and ratings from files, and can be renamed, removed and put back", async () => {
  const { projectId, benchmarkId, benchmark } = await benchmarkWith([T3, T4]);
  const upload = (records: object[]) =>
    uploadAnswers(OPERATOR, projectId, { benchmarkId }, { fileName: "lab.jsonl", bytes: jsonLines(records) });
  await expect(upload([{ id: "other", answer: {} }])).rejects.toThrow("No line has the id");
  const answers = [{ id: T3.id, answer: { ...T3.answer, subject: `${NOOR}\0` } }];
  const { evaluation, problems } = await upload(answers);
  expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining(T4.id) }]);
  expect((await upload(answers)).evaluation).toMatchObject({
    id: evaluation.id,
    name: "lab",
    isComplete: true,
  });

  const rate = async (rows: string, replaceRatings = false) => {
    const file = { fileName: "r.csv", bytes: Buffer.from(`id;field;adequacy;redundancy\r\n${rows}`) };
    return (await uploadRatings(OPERATOR, projectId, evaluation.id, { file, replaceRatings })).evaluation;
  };
  const external = `${T3.id};external_reality;0,5;0\r\n`;
  expect(await rate(external)).toMatchObject({ ratings: 1, isComplete: false });
  const rated = await rate(`${external}${T3.id};internal_driver;1;1\r\n`, true);
  // T3: (0.5 + 1 × 0.5) / 2. T4 is missing.
  expect((await scoreOf(OPERATOR, projectId, rated))?.score).toBe(25);

  await changeEvaluation(OPERATOR, projectId, evaluation.id, { isRemoved: true });
  expect(await evaluationsOn(benchmark)).toEqual([]);
  const { evaluation: namesake } = await upload([{ id: T4.id, answer: "?" }]);
  expect(await changeEvaluation(OPERATOR, projectId, evaluation.id, { isRemoved: false })).toMatchObject({
    name: "lab (2)",
    ratings: 2,
  });
  await expect(changeEvaluation(OPERATOR, projectId, namesake.id, { name: "LAB (2)" })).rejects.toThrow(
    "already has",
  );
});

it("refuses a QA file whole for one faulty line, or for a path that leaves its folder", async () => {
  const { projectId } = await benchmarkWith([T1]);
  const take = (lines: object[]) =>
    benchmarkOfFile(
      OPERATOR,
      projectId,
      { fileName: "qa.jsonl", bytes: jsonLines(lines) },
      import.meta.dirname,
    );
  await expect(take([T1, { ...T2, question: "" }])).rejects.toThrow(
    'qa.jsonl, line 2: This has no "question".',
  );
  await expect(take([{ ...T1, start: "n/a" }])).rejects.toThrow('Its "start" is not a time');
  await expect(take([{ ...T1, subtitles: "../a.vtt" }])).rejects.toThrow("outside the QA file's folder");
  expect(await db().benchmark.count({ where: { projectId } })).toBe(1);
  expect((await take([{ ...T1, clip: "elsewhere" }])).problems).toMatchObject([
    { message: expect.stringContaining("No video was found") },
    { message: expect.stringContaining("No subtitles were found") },
  ]);
});
