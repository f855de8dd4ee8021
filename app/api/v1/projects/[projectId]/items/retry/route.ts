import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { retryClips } from "@/lib/pipeline/intake/convert";

export const POST = endpoint(
  {
    summary: "Convert again those of these clips whose video failed",
    body: z.object({ itemIds: z.array(z.uuid()).min(1) }),
  },
  ({ actor, param, body }) => retryClips(actor, param("projectId"), body.itemIds),
);
