import { endpoint } from "@/app/api/endpoint";
import { unsupportedOrderSchema } from "@/lib/pipeline/diagnostics/unsupported";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  {
    summary: "Estimate the calls and tokens of checking for unsupported content, and start nothing",
    body: unsupportedOrderSchema,
  },
  ({ actor, param, body }) => askReporter("estimateUnsupported", actor, param("projectId"), body),
);
