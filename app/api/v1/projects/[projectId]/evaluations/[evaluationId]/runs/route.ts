import { endpoint } from "@/app/api/endpoint";
import { runOrderSchema } from "@/lib/pipeline/evaluation/order";
import { continueEvaluation } from "@/lib/pipeline/evaluation/start";

export const POST = endpoint(
  { summary: "Ask for the answers and ratings that an evaluation lacks", body: runOrderSchema },
  ({ actor, param, body }) => continueEvaluation(actor, param("projectId"), param("evaluationId"), body),
);
