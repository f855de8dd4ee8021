import { endpoint } from "@/app/api/endpoint";
import { estimateScreening, screeningOrderSchema } from "@/lib/pipeline/screening/start-screening";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens of screening, and start nothing", body: screeningOrderSchema },
  ({ actor, param, body }) => estimateScreening(actor, param("projectId"), body),
);
