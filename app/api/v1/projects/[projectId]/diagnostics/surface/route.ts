import { endpoint } from "@/app/api/endpoint";
import { benchmarkQuerySchema } from "@/lib/pipeline/diagnostics/diagnosis";
import { surfaceOrderSchema } from "@/lib/pipeline/diagnostics/surface";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Give how often each tested model takes a display for a feeling", query: benchmarkQuerySchema },
  ({ actor, param, query }) => askReporter("getSurface", actor, param("projectId"), query.benchmarkId),
);

export const POST = endpoint(
  {
    summary: "Have a model describe the clips in three arms, and a judge read the descriptions",
    body: surfaceOrderSchema,
  },
  ({ actor, param, body }) => askReporter("startSurface", actor, param("projectId"), body),
);
