import { endpoint } from "@/app/api/endpoint";
import { getJudging } from "@/lib/pipeline/agreement/judging";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";
import { modelOrderSchema } from "@/lib/pipeline/runs/model-run";

export const GET = endpoint({ summary: "Give the judge's latest run" }, ({ actor, param }) =>
  getJudging(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Have a model rate how far annotators' texts agree", body: modelOrderSchema },
  ({ actor, param, body }) => askReporter("startJudging", actor, param("projectId"), body),
);
