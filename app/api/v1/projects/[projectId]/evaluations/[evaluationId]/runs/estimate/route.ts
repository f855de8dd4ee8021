import { endpoint } from "@/app/api/endpoint";
import { runOrderSchema } from "@/lib/pipeline/evaluation/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of what an evaluation lacks", body: runOrderSchema },
  ({ actor, param, body }) =>
    askReporter("estimateRest", actor, param("projectId"), param("evaluationId"), body),
);
