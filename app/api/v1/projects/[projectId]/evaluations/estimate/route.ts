import { endpoint } from "@/app/api/endpoint";
import { evaluationOrderSchema } from "@/lib/pipeline/evaluation/order";
import { estimateEvaluation } from "@/lib/pipeline/evaluation/start";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of an evaluation", body: evaluationOrderSchema },
  ({ actor, param, body }) => estimateEvaluation(actor, param("projectId"), body),
);
