import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { openWithoutDrafts } from "@/lib/pipeline/annotation/open-items";

export const POST = endpoint(
  {
    summary: "Offer undrafted clips to annotators: those named, or else all",
    body: z.object({ itemIds: z.array(z.uuid()).optional() }),
  },
  ({ actor, param, body }) => openWithoutDrafts(actor, param("projectId"), body.itemIds),
);
