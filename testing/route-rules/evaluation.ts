import { storeBenchmark } from "@/lib/pipeline/evaluation/store-benchmark";
import { db } from "@/lib/platform/database/client";
import type { Params, Rules } from "../route-rule";
import { model } from "./models";

async function benchmark({ projectId, itemId, pairId }: Params): Promise<Params> {
  const line = JSON.parse((await db().qaPair.findUniqueOrThrow({ where: { id: pairId } })).line);
  const { playableHash: videoHash } = await db().item.findUniqueOrThrow({ where: { id: itemId } });
  const clips = [{ key: line.clip, itemId: null, videoHash, cues: [] }];
  const benchmarkId = await storeBenchmark({
    projectId,
    name: "qa.jsonl",
    drafters: [],
    clips,
    lines: [line],
  });
  return { benchmarkId, clip: line.clip };
}

async function evaluation(fixed: Params): Promise<Params> {
  const { benchmarkId } = await benchmark(fixed);
  const data = { benchmarkId, name: "answers", method: "uploaded", settings: {} } as const;
  return { evaluationId: (await db().evaluation.create({ data })).id };
}

const ORDER = {
  from: "lead",
  body: { benchmarkId: "{benchmarkId}", modelId: "{modelId}", evidence: "question" },
  fresh: async (fixed: Params) => ({ ...(await benchmark(fixed)), ...(await model()) }),
} as const;
const ON_ONE = { from: "lead", fresh: evaluation } as const;

export const rules: Rules = {
  "GET /benchmarks/{benchmarkId}/video": { from: "lead", query: "clip={clip}", fresh: benchmark },
  "GET /projects/{projectId}/benchmarks": { from: "lead" },
  "POST /projects/{projectId}/benchmarks": { from: "lead", query: "name=qa.jsonl" },
  "GET /projects/{projectId}/evaluations": { from: "lead" },
  "POST /projects/{projectId}/evaluations": ORDER,
  "POST /projects/{projectId}/evaluations/estimate": ORDER,
  "POST /projects/{projectId}/evaluations/answers": {
    from: "lead",
    query: "name=answers.jsonl&benchmarkId={benchmarkId}",
    fresh: benchmark,
  },
  "GET /projects/{projectId}/evaluations/{evaluationId}": ON_ONE,
  "PATCH /projects/{projectId}/evaluations/{evaluationId}": ON_ONE,
  "POST /projects/{projectId}/evaluations/{evaluationId}/runs": ON_ONE,
  "POST /projects/{projectId}/evaluations/{evaluationId}/runs/estimate": ON_ONE,
  "GET /projects/{projectId}/evaluations/{evaluationId}/answers": ON_ONE,
  "GET /projects/{projectId}/evaluations/{evaluationId}/ratings": ON_ONE,
  "POST /projects/{projectId}/evaluations/{evaluationId}/ratings": { ...ON_ONE, query: "name=ratings.jsonl" },
};
