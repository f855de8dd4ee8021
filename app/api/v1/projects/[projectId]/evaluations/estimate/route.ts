import { endpoint } from "@/app/api/endpoint";
import { evaluationOrderSchema } from "@/lib/pipeline/evaluation/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of an evaluation", body: evaluationOrderSchema },
  ({ actor, param, body }) => askReporter("estimateEvaluation", actor, param("projectId"), body),
);
