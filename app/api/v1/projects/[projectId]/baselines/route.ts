import { endpoint } from "@/app/api/endpoint";
import { newBaselineSchema } from "@/lib/pipeline/baseline/baselines";
import { benchmarkQuerySchema } from "@/lib/pipeline/diagnostics/diagnosis";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  {
    summary: "List a benchmark's human baselines, with the models on the same pairs",
    query: benchmarkQuerySchema,
  },
  ({ actor, param, query }) => askReporter("listBaselines", actor, param("projectId"), query.benchmarkId),
);

export const POST = endpoint(
  { summary: "Draw a sample of pairs for people to answer", body: newBaselineSchema },
  ({ actor, param, body }) => askReporter("createBaseline", actor, param("projectId"), body),
);
