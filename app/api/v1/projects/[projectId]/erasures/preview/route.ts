import { endpoint } from "@/app/api/endpoint";
import { previewErasure } from "@/lib/pipeline/erasure/erase";
import { erasureSchema } from "@/lib/pipeline/erasure/find-guest";

// A POST, so that the person's id is in no address, and so in no proxy's log.
export const POST = endpoint(
  { summary: "Say what erasing a rater would take", body: erasureSchema },
  ({ actor, param, body }) => previewErasure(actor, param("projectId"), body.who),
);
