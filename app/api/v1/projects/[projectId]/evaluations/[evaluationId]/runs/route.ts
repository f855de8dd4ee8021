import { endpoint } from "@/app/api/endpoint";
import { runOrderSchema } from "@/lib/pipeline/evaluation/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  { summary: "Ask for the answers and ratings that an evaluation lacks", body: runOrderSchema },
  ({ actor, param, body }) =>
    askReporter("continueEvaluation", actor, param("projectId"), param("evaluationId"), body),
);
