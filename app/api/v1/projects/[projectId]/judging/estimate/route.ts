import { endpoint } from "@/app/api/endpoint";
import { estimateJudging } from "@/lib/pipeline/agreement/judging";
import { modelOrderSchema } from "@/lib/pipeline/runs/model-run";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of judging, and start nothing", body: modelOrderSchema },
  ({ actor, param, body }) => estimateJudging(actor, param("projectId"), body),
);
