import { endpoint } from "@/app/api/endpoint";
import { benchmarkQuerySchema } from "@/lib/pipeline/diagnostics/diagnosis";
import { unsupportedOrderSchema } from "@/lib/pipeline/diagnostics/unsupported";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Give how much of each checked evaluation is fabricated", query: benchmarkQuerySchema },
  ({ actor, param, query }) => askReporter("getUnsupported", actor, param("projectId"), query.benchmarkId),
);

export const POST = endpoint(
  {
    summary: "Have a judge check an evaluation's statements against the clips",
    body: unsupportedOrderSchema,
  },
  ({ actor, param, body }) => askReporter("startUnsupported", actor, param("projectId"), body),
);
