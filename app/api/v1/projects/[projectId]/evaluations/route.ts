import { endpoint } from "@/app/api/endpoint";
import { listEvaluations } from "@/lib/pipeline/evaluation/evaluations";
import { evaluationOrderSchema } from "@/lib/pipeline/evaluation/order";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "List the evaluations, with what each still lacks" },
  ({ actor, param }) => listEvaluations(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Have a model answer a benchmark", body: evaluationOrderSchema },
  ({ actor, param, body }) => askReporter("startEvaluation", actor, param("projectId"), body),
);
