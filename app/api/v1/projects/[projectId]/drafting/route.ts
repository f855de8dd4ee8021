import { endpoint } from "@/app/api/endpoint";
import { draftingSchema } from "@/lib/pipeline/drafting/order";
import { startDrafting } from "@/lib/pipeline/drafting/start-drafting";

export const POST = endpoint(
  { summary: "Start drafting clips with a model", body: draftingSchema },
  ({ actor, param, body }) => startDrafting(actor, param("projectId"), body),
);
