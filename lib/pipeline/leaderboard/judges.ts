import { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { groupBy } from "@/lib/stats/groups";
import type { EvaluationView } from "../evaluation/results";
import type { Judge } from "../evaluation/settings";

export const NO_JUDGE = "none";
export const FILES = "files";

export const judgeQuerySchema = z.object({
  judge: textSchema(500)
    .optional()
    .describe(`The key of one of the leaderboard's judges; "${NO_JUDGE}" for label fields alone.`),
});

/** Only scores by one judge are compared, so a leaderboard is always read under one. */
export interface JudgeChoice {
  key: string;
  name: string;
}

/** Files count as one judge: each answerer has a file of its own, and none says who rated. */
export function keyOfJudge({ model, promptVersion }: Judge): string {
  return model ? [model.id, model.modelId, promptVersion].join(" ") : FILES;
}

export function nameOfJudge({ model, promptVersion }: Judge): string {
  return model
    ? `${model.name} (${model.modelId}, ${promptVersion ?? "no prompt version"})`
    : "Uploaded ratings";
}

/** Whoever rated the most evaluations first, and last the choice of none. */
export function judgesOf(evaluations: readonly EvaluationView[]): JudgeChoice[] {
  const judges = evaluations.flatMap(({ judge }) => judge ?? []);
  const used = [...groupBy(judges, keyOfJudge)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key, [judge]]) => ({ key, name: nameOfJudge(judge) }));
  return [...used, { key: NO_JUDGE, name: "None: label fields alone" }];
}

export function chooseJudge(evaluations: readonly EvaluationView[], key: string | undefined): JudgeChoice {
  const chosen = judgesOf(evaluations).find((judge) => key === undefined || judge.key === key);
  if (!chosen) throw new ExpectedError("not_found", "This judge has rated nothing on this benchmark.");
  return chosen;
}
