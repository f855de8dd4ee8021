import { endpoint } from "@/app/api/endpoint";
import { runOrderSchema } from "@/lib/pipeline/evaluation/order";
import { estimateRest } from "@/lib/pipeline/evaluation/start";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of what an evaluation lacks", body: runOrderSchema },
  ({ actor, param, body }) => estimateRest(actor, param("projectId"), param("evaluationId"), body),
);
