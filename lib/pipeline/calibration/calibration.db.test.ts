import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { FULL_CHAIN } from "@/testing/chains";
import { benchmarkOf, evaluationOf, linesOf } from "@/testing/small-benchmark";
import { newStudy, personIn } from "@/testing/study";
import { countQuestionsFor, takeQuestion } from "../baseline/answering";
import { createBaseline } from "../baseline/baselines";
import { createCalibration, setCalibrationOpen } from "./calibrations";
import { countTextsFor, rateText, takeText } from "./rating";
import { getCalibrations } from "./report";

/** By clip: the judge's two ratings, and a person's. */
const RATINGS: Record<string, [number, number, number]> = {
  a: [1, 1, 4],
  b: [1, 1, 3],
  c: [0.5, 0.75, 1],
  d: [0, 0, 0],
  e: [0.25, 0.25, 3],
  f: [0.75, 0.5, 2],
};

async function ratedBenchmark() {
  const study = await newStudy({ a: null });
  const lines = Object.keys(RATINGS).flatMap((clip) =>
    linesOf(clip, [FULL_CHAIN]).filter(({ task }) => task === "T3"),
  );
  const benchmarkId = await benchmarkOf(study.projectId, lines, (await db().media.findFirstOrThrow()).hash);
  const answers = Object.fromEntries(lines.map(({ id, clip }) => [id, { external_reality: clip }]));
  for (const name of ["Arbiter", "Rival"]) {
    const judge = { name, model: { id: name, name, modelId: "m" }, promptVersion: "v1" };
    const evaluationId = await evaluationOf(benchmarkId, `Examinee of ${name}`, answers, judge);
    const data = lines.flatMap(({ id: lineId, clip }) =>
      [0, 1].map((repeat) => {
        const place = { evaluationId, lineId, field: "external_reality", repeat };
        return { ...place, adequacy: RATINGS[clip][repeat], redundancy: 0, judge: name };
      }),
    );
    await db().evaluationRating.createMany({ data });
  }
  const draw = (size: number, seed = "1") =>
    createCalibration(study.lead, study.projectId, { benchmarkId, size, seed });
  return { ...study, benchmarkId, draw };
}

test("blind ratings of one judge's texts give SciPy's ρ and statsmodels' κ", async () => {
  const { projectId, benchmarkId, lead, annotator, draw } = await ratedBenchmark();
  const { id } = await draw(100);
  for (let left = 6; left > 0; left--) {
    const turn = await takeText(annotator, projectId);
    const { id, answer, ...rest } = turn.text!;
    expect(turn.left).toBe(left);
    expect(Object.keys(rest)).toEqual(["label", "meaning", "known", "reference", "scale"]);
    await rateText(annotator, projectId, id, 2);
    await rateText(annotator, projectId, id, RATINGS[answer][2]);
  }
  const report = async () => (await getCalibrations(lead, projectId, benchmarkId)).calibrations[0];
  const { withJudge, table, ...view } = await report();
  expect(view).toMatchObject({
    judgeName: "Arbiter (m, v1)",
    texts: 6,
    rated: 6,
    people: 1,
    betweenPeople: { n: 0 },
  });
  expect(withJudge.n).toBe(6);
  expect(withJudge.spearman.value).toBeCloseTo(0.7015706849811751, 12);
  expect(withJudge.kappa.value).toBeCloseTo(0.6, 12);
  expect(table[3]).toEqual([0, 1, 0, 0, 1]);

  const { text } = await takeText(lead, projectId);
  await rateText(lead, projectId, text!.id, 0);
  expect(await report()).toMatchObject({ people: 2, withJudge: { n: 7 }, betweenPeople: { n: 1 } });
  await setCalibrationOpen(lead, projectId, id, false);
  expect(await countTextsFor(lead, projectId)).toBe(0);
  await expect(rateText(lead, projectId, text!.id, 1)).rejects.toThrow("closed");
});

test("a seed repeats its sample, and nobody both answers on a clip and sees its reference first", async () => {
  const { projectId, benchmarkId, lead, annotator, draw } = await ratedBenchmark();
  const drawn = async () => {
    const where = { calibrationId: (await draw(3, "x")).id };
    return db().calibrationText.findMany({ where, orderBy: { position: "asc" }, select: { lineId: true } });
  };
  const sample = await drawn();
  expect(sample).toHaveLength(3);
  expect(await drawn()).toEqual(sample);
  await db().calibration.deleteMany({ where: { projectId } });

  await draw(6);
  await createBaseline(lead, projectId, { benchmarkId, perTask: 50, seed: "1" });
  await takeText(annotator, projectId);
  expect(await countQuestionsFor(annotator, projectId)).toBe(5);
  const answerer = await personIn(projectId, "annotator");
  await takeQuestion(answerer, projectId);
  expect(await countTextsFor(answerer, projectId)).toBe(5);
});
