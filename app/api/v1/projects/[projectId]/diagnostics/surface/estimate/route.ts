import { endpoint } from "@/app/api/endpoint";
import { estimateSurface, surfaceOrderSchema } from "@/lib/pipeline/diagnostics/surface";

export const POST = endpoint(
  {
    summary: "Estimate the calls and tokens of testing for surface reading, and start nothing",
    body: surfaceOrderSchema,
  },
  ({ actor, param, body }) => estimateSurface(actor, param("projectId"), body),
);
