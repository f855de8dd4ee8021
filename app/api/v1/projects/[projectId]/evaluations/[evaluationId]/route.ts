import { endpoint } from "@/app/api/endpoint";
import { changeEvaluation, getEvaluation } from "@/lib/pipeline/evaluation/evaluations";
import { evaluationChangeSchema } from "@/lib/pipeline/evaluation/order";

export const GET = endpoint({ summary: "Get an evaluation, with what it still lacks" }, ({ actor, param }) =>
  getEvaluation(actor, param("projectId"), param("evaluationId")),
);

export const PATCH = endpoint(
  {
    summary: "Rename an evaluation, take it off the leaderboard or put it back",
    body: evaluationChangeSchema,
  },
  ({ actor, param, body }) => changeEvaluation(actor, param("projectId"), param("evaluationId"), body),
);
