import { endpoint } from "@/app/api/endpoint";
import { surfaceOrderSchema } from "@/lib/pipeline/diagnostics/surface";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  {
    summary: "Estimate the calls and tokens of testing for surface reading, and start nothing",
    body: surfaceOrderSchema,
  },
  ({ actor, param, body }) => askReporter("estimateSurface", actor, param("projectId"), body),
);
