import { endpoint } from "@/app/api/endpoint";
import { draftingSchema } from "@/lib/pipeline/drafting/order";
import { estimateDrafting } from "@/lib/pipeline/drafting/start-drafting";

export const POST = endpoint(
  { summary: "Estimate the calls and tokens that drafting would take", body: draftingSchema },
  ({ actor, param, body }) => estimateDrafting(actor, param("projectId"), body),
);
