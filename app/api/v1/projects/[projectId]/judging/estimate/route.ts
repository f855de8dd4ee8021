import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";
import { modelOrderSchema } from "@/lib/pipeline/runs/model-run";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of judging, and start nothing", body: modelOrderSchema },
  ({ actor, param, body }) => askReporter("estimateJudging", actor, param("projectId"), body),
);
