import { storeBenchmark } from "@/lib/pipeline/evaluation/store-benchmark";
import type { Params, Rules } from "../route-rule";

async function fresh({ projectId }: Params): Promise<Params> {
  const line = { id: "a:T2", task: "T2", clip: "a", question: "?", known: {}, answer_template: {} };
  const benchmarkId = await storeBenchmark({
    projectId,
    name: "one pair",
    drafters: [],
    clips: [{ key: "a", itemId: null, videoHash: null, cues: [] }],
    lines: [{ ...line, answer: { tactic_type: "None" } }],
  });
  return { benchmarkId };
}

const BOARD = "/projects/{projectId}/leaderboards/{benchmarkId}";

export const rules: Rules = {
  [`GET ${BOARD}`]: { from: "lead", fresh },
  [`GET ${BOARD}/table`]: { from: "lead", query: "format=csv", fresh },
  [`GET ${BOARD}/pairs`]: { from: "lead", fresh },
  [`GET ${BOARD}/pair`]: { from: "lead", query: "id=a:T2", fresh },
  [`GET ${BOARD}/guessable`]: { from: "lead", fresh },
  [`POST ${BOARD}/guessable`]: { from: "lead", body: {}, fresh },
};
