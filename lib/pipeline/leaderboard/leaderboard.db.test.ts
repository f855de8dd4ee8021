import { beforeAll, expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { chainWith } from "@/testing/chains";
import { approveAll, exported, newStudy, pairsOf, personIn, verifyNext } from "@/testing/study";
import type { QaLine } from "../evaluation/benchmarks";
import { storeBenchmark } from "../evaluation/store-benchmark";
import { getValidationSheet } from "../qa/validation";
import { listGuessable, sendBackGuessable } from "./guessable";
import { getLeaderboard } from "./leaderboard";
import { getScoredPair } from "./pair-detail";
import { listScoredPairs } from "./pair-list";
import { TABLE_FILES } from "./table-files";

const modelNamed = (name: string) => ({ id: name, name, modelId: name });
const judgeNamed = (name: string) => ({ name, model: modelNamed(name), promptVersion: "v1" });

/** Each yields a T2 pair, and the first also a T1 and two T4. Only T2 and T4 go into the benchmark. */
const BARE = { external_reality: undefined, mental_effect: undefined, goal: undefined, evidence: undefined };
const CHAINS = {
  a: [chainWith(BARE)],
  b: [chainWith({ ...BARE, polarity: undefined, tactic_type: "None", target_affect_state: "Anger" })],
  c: [chainWith({ ...BARE, polarity: undefined, tactic_type: "None", target_affect_state: "Anger" })],
};

let study: Awaited<ReturnType<typeof newStudy>>;
let lines: QaLine[];
let benchmarkId: string;
const ids: Record<string, string> = {};

interface Entry {
  answer: (line: QaLine) => unknown;
  method?: "direct" | "uploaded";
  evidence?: string;
  judge?: string;
  /** Of each T4 answer. */
  adequacies?: number[];
  sample?: string[];
}

async function enter(name: string, entry: Entry) {
  const { answer, method = "direct", evidence = "both", judge = "J", adequacies = [1, 1], sample } = entry;
  const settings = method === "direct" ? { model: modelNamed(name.split(" ")[0]), evidence } : {};
  const { id: evaluationId } = await db().evaluation.create({
    data: { benchmarkId, name, method, settings, sample, judge: judgeNamed(judge) },
  });
  ids[name] = evaluationId;
  for (const line of lines.filter((each) => answer(each) !== undefined)) {
    const key = { evaluationId, lineId: line.id };
    await db().evaluationAnswer.create({ data: { ...key, text: JSON.stringify(answer(line)) } });
    if (line.task !== "T4") continue;
    const rating = { ...key, field: String(line.known.effect_type), redundancy: 0, judge, reasons: "Why." };
    await db().evaluationRating.createMany({
      data: adequacies.map((adequacy, repeat) => ({ ...rating, repeat, adequacy })),
    });
  }
}

const right = (line: QaLine) => line.answer;
const board = (judge?: string) => getLeaderboard(study.lead, study.projectId, benchmarkId, { judge });
const ODD_NAME = "=1+1 | a_b & 50% \\input{x}";

beforeAll(async () => {
  study = await newStudy(CHAINS);
  const { projectId, annotator, lead, itemIds } = study;
  for (let n = 0; n < 3; n++) await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  lines = (await exported(projectId)).lines.filter(({ task }) => task !== "T1");
  const clips = ["a", "b", "c"].map((key, at) => ({ key, itemId: itemIds[at], videoHash: null, cues: [] }));
  benchmarkId = await storeBenchmark({ projectId, name: "v1", drafters: ["m"], clips, lines });

  await enter("m", { answer: right, adequacies: [1, 0.5] });
  await enter("m blind", {
    evidence: "question",
    answer: (line) => (line.task === "T2" ? { tactic_type: "None" } : "No idea."),
  });
  await enter(ODD_NAME, {
    method: "uploaded",
    answer: (line) => (line.clip === "b" ? line.answer : undefined),
  });
  await enter("stopped", { answer: (line) => (line.clip === "c" ? undefined : line.answer) });
  await enter("half rated", { answer: right, adequacies: [1] });
  await enter("rival", { answer: right, judge: "K" });
  await enter("sampled", { answer: right, sample: [lines[0].id] });
});

test("complete runs under one judge are ranked, and every other says why it is not", async () => {
  const { entries, scoreName, differences, judges } = await board();
  expect(lines.map(({ clip, task }) => `${clip} ${task}`)).toEqual(["a T2", "a T4", "a T4", "b T2", "c T2"]);
  expect(scoreName).toBe("TRACE-Score over T2, T4 only");
  expect(
    entries.map(({ name, rank, standing, notes }) => [name, rank, standing?.score.toFixed(2), ...notes]),
  ).toEqual([
    ["m", 1, "87.50"],
    ["Majority labels", 2, "41.67"],
    ["m blind", 3, "33.33"],
    [ODD_NAME, 4, "16.67", "Its file lacks 4 answers, scored as zero."],
    ["stopped", null, undefined, "Incomplete: no answer yet to 1 question."],
    ["half rated", null, undefined, "Incomplete: ratings are lacking for 2 texts."],
    ["rival", null, undefined, "Rated by another judge: K (K, v1)."],
    ["sampled", null, "100.00", "On a sample of 1 pair, and so not ranked."],
  ]);
  expect(entries.filter(({ alsoDrafted }) => alsoDrafted).map(({ name }) => name)).toEqual(["m", "m blind"]);
  expect(entries[2].standing?.tasks.T4).toMatchObject({ parsed: 0, mark: "†", interval: null });
  expect(differences).toHaveLength(6);
  expect(
    differences.find(({ between }) => between.join() === `majority,${ids["m blind"]}`)?.points,
  ).toBeCloseTo(25 / 3);

  const underK = await board(judges[1].key);
  expect(underK.entries[0]).toMatchObject({ name: "rival", rank: 1, standing: { score: 100 } });
  expect(underK.entries.find(({ name }) => name === "m")?.standing).toBeNull();
  const labels = await board("none");
  expect(labels.scoreName).toBe("Label fields alone (T2), not the TRACE-Score");
  expect(labels.entries.filter(({ rank }) => rank === 1).map(({ name }) => name)).toEqual([
    "m",
    "half rated",
    "rival",
  ]);
});

test("the details: evidence, effects on others, and confusions whose cells list their pairs", async () => {
  const { ablation, breakdowns, confusions } = await board();
  expect(ablation).toMatchObject({
    columns: ["question only", "frames and subtitles"],
    rows: [{ name: "m, direct", values: [expect.closeTo(100 / 3), 87.5] }],
  });
  expect(breakdowns.map(({ columns, rows }) => [columns, rows[0].values])).toEqual([
    [
      ["Affective", "Physical"],
      [75, 75],
    ],
    [["Affective"], [75]],
  ]);
  const entry = ids["m blind"];
  expect(confusions[0].counts[entry].map(([asNone]) => asNone)).toEqual([2, 0, 0, 1, 0]);
  const query = { entry, field: "tactic_type", cell: 3 * 6, from: 0 };
  const { pairs } = await listScoredPairs(study.lead, study.projectId, benchmarkId, query);
  expect(pairs).toMatchObject([{ id: lines[0].id, scores: { [entry]: 0, [ids.m]: 1 } }]);
});

test("a name stays text in each file", async () => {
  const table = await board();
  expect(TABLE_FILES.md.write(table)).toContain(
    "| =1+1 \\| a\\_b \\& 50% \\\\input{x} | uploaded answers | 33.33† | 0.00† | 16.67 |",
  );
  expect(TABLE_FILES.tex.write(table)).toContain(
    "=1+1 \\textbar{} a\\_b \\& 50\\% \\textbackslash{}input\\{x\\} & uploaded answers & 33.33\\dag{} &",
  );
  expect(TABLE_FILES.csv.write(table)).toContain(`4,'${ODD_NAME},uploaded answers,`);
  expect(TABLE_FILES.md.write(table)).toContain("stopped: Incomplete");
});

test("opening a pair is a sighting, and is refused to someone who has yet to annotate its clip", async () => {
  const { projectId, itemIds } = study;
  const [reader, owing] = [await personIn(projectId, "lead"), await personIn(projectId, "lead")];
  const { answers } = await getScoredPair(reader, projectId, benchmarkId, { id: lines[1].id });
  expect(answers.find(({ name }) => name === "m")).toMatchObject({
    score: 0.75,
    fields: [{ label: "Affective", ratings: [{ reasons: "Why." }, { adequacy: 0.5 }] }],
  });
  expect(answers.find(({ name }) => name === "rival")).toMatchObject({
    score: null,
    fields: [{ ratings: [] }],
  });
  expect(await db().sighting.count({ where: { itemId: itemIds[0], userId: reader.id } })).toBe(1);

  await db().slot.create({ data: { projectId, itemId: itemIds[0], n: 9, forUserId: owing.id } });
  await expect(getScoredPair(owing, projectId, benchmarkId, { id: lines[1].id })).rejects.toThrow(
    /yours to annotate/,
  );
  expect(await listScoredPairs(owing, projectId, benchmarkId, { from: 0 })).toMatchObject({
    total: 2,
    withheld: 3,
  });
});

test("guessed pairs go back to validation with a note, once, and only where they are still the same", async () => {
  const { lead, projectId } = study;
  const fates = async () =>
    (await listGuessable(lead, projectId, benchmarkId)).pairs.map(({ clip, fate }) => `${clip} ${fate}`);
  const [last] = (await pairsOf(projectId)).slice(-1);
  await db().qaPair.update({
    where: { id: last.id },
    data: { line: last.line.replace('question":"', "$&Now: ") },
  });
  expect(await fates()).toEqual(["b approved", "c changed"]);

  expect(await sendBackGuessable(lead, projectId, benchmarkId, {})).toEqual({ sent: 1 });
  const { sheet, counts } = await getValidationSheet(lead, projectId, { state: "pending" });
  expect(counts.pending).toBe(1);
  expect(sheet?.pairs[0].doubt).toMatch(/^"m blind" scored 100 of 100 from the question alone/);

  await approveAll(lead, projectId);
  expect(await fates()).toEqual(["b confirmed", "c changed"]);
  expect(await sendBackGuessable(lead, projectId, benchmarkId, {})).toEqual({ sent: 0 });
});

test("a changed rating shows at once", async () => {
  await db().evaluationRating.updateMany({ where: { evaluationId: ids.m }, data: { adequacy: 1 } });
  expect((await board()).entries[0].standing?.score).toBe(100);
});
