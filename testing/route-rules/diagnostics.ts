import { randomUUID } from "node:crypto";
import { createBaseline } from "@/lib/pipeline/baseline/baselines";
import { storeBenchmark } from "@/lib/pipeline/evaluation/store-benchmark";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import type { Params, Rules } from "../route-rule";
import { model } from "./models";

const LINE = { id: "a:T2", task: "T2", clip: "a", question: "?", known: {}, answer_template: {} };

async function benchmark({ projectId }: Params): Promise<Params> {
  const { hash: videoHash } = await db().media.findFirstOrThrow();
  const benchmarkId = await storeBenchmark({
    projectId,
    name: "one filmed pair",
    drafters: [],
    clips: [{ key: "a", itemId: null, videoHash, cues: [] }],
    lines: [{ ...LINE, answer: { tactic_type: "None" } }],
  });
  return { benchmarkId };
}

async function order(fixed: Params): Promise<Params> {
  const { benchmarkId } = await benchmark(fixed);
  const name = randomUUID();
  const evaluation = await db().evaluation.create({
    data: { benchmarkId, name, method: "uploaded", settings: {} },
  });
  return { benchmarkId, evaluationId: evaluation.id, ...(await model()) };
}

function diagnosis(kind: "unsupported" | "surface") {
  return async (fixed: Params): Promise<Params> => {
    const { benchmarkId } = await benchmark(fixed);
    const { id } = await db().diagnosis.create({
      data: { benchmarkId, kind, settings: {}, hash: randomUUID(), due: 0 },
    });
    return { diagnosisId: id };
  };
}

async function heldQuestion(fixed: Params, userId: string | undefined): Promise<Params> {
  const { benchmarkId } = await benchmark(fixed);
  const { id: baselineId } = await createBaseline(OPERATOR, fixed.projectId, {
    benchmarkId,
    perTask: 1,
    seed: "1",
  });
  const [{ id }] = await db().baselineQuestion.updateManyAndReturn({
    where: { baselineId },
    data: { userId },
  });
  return { baselineId, questionId: id };
}

async function text(fixed: Params): Promise<Params> {
  const { benchmarkId } = await benchmark(fixed);
  const { id: calibrationId } = await db().calibration.create({
    data: { projectId: fixed.projectId, benchmarkId, judgeName: "J", seed: "1" },
  });
  const words = { field: "goal", reference: "r", answer: "a", adequacy: 1 };
  const { id } = await db().calibrationText.create({
    data: { calibrationId, position: 0, evaluationId: "", lineId: LINE.id, clipKey: "a", ...words },
  });
  return { calibrationId, textId: id };
}

const PROJECT = "/projects/{projectId}";
const report = { from: "lead", query: "benchmarkId={benchmarkId}", fresh: benchmark } as const;
const sampling = { from: "lead", body: { benchmarkId: "{benchmarkId}" }, fresh: benchmark } as const;
const ordering = {
  from: "lead",
  body: {
    benchmarkId: "{benchmarkId}",
    evaluationId: "{evaluationId}",
    modelId: "{modelId}",
    judgeId: "{modelId}",
  },
  fresh: order,
} as const;

export const rules: Rules = {
  [`GET ${PROJECT}/diagnostics/unsupported`]: report,
  [`POST ${PROJECT}/diagnostics/unsupported`]: ordering,
  [`POST ${PROJECT}/diagnostics/unsupported/estimate`]: ordering,
  [`GET ${PROJECT}/diagnostics/unsupported/{diagnosisId}/statements`]: {
    from: "lead",
    fresh: diagnosis("unsupported"),
  },
  [`GET ${PROJECT}/diagnostics/surface`]: report,
  [`POST ${PROJECT}/diagnostics/surface`]: ordering,
  [`POST ${PROJECT}/diagnostics/surface/estimate`]: ordering,
  [`GET ${PROJECT}/diagnostics/surface/{diagnosisId}/readings`]: {
    from: "lead",
    fresh: diagnosis("surface"),
  },

  [`GET ${PROJECT}/baselines`]: report,
  [`POST ${PROJECT}/baselines`]: sampling,
  [`PATCH ${PROJECT}/baselines/{baselineId}`]: { from: "lead", body: { isOpen: false }, fresh: heldQuestion },
  [`GET ${PROJECT}/baseline-questions`]: { from: "annotator" },
  [`POST ${PROJECT}/baseline-questions/claim`]: { from: "annotator" },
  [`PUT ${PROJECT}/baseline-questions/{questionId}/answer`]: {
    from: "annotator",
    body: { values: {} },
    fresh: heldQuestion,
  },
  [`POST ${PROJECT}/baseline-questions/{questionId}/pass`]: { from: "annotator", fresh: heldQuestion },
  [`GET ${PROJECT}/baseline-questions/{questionId}/video`]: { from: "annotator", fresh: heldQuestion },

  [`GET ${PROJECT}/calibrations`]: report,
  [`POST ${PROJECT}/calibrations`]: sampling,
  [`PATCH ${PROJECT}/calibrations/{calibrationId}`]: { from: "lead", body: { isOpen: false }, fresh: text },
  [`GET ${PROJECT}/calibration-texts`]: { from: "annotator" },
  [`POST ${PROJECT}/calibration-texts/claim`]: { from: "annotator" },
  [`PUT ${PROJECT}/calibration-texts/{textId}/rating`]: {
    from: "annotator",
    body: { rating: 2 },
    fresh: text,
  },
};
