import { endpoint } from "@/app/api/endpoint";
import { estimateUnsupported, unsupportedOrderSchema } from "@/lib/pipeline/diagnostics/unsupported";

export const POST = endpoint(
  {
    summary: "Estimate the calls and tokens of checking for unsupported content, and start nothing",
    body: unsupportedOrderSchema,
  },
  ({ actor, param, body }) => estimateUnsupported(actor, param("projectId"), body),
);
