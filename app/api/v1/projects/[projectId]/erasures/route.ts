import { endpoint } from "@/app/api/endpoint";
import { erase } from "@/lib/pipeline/erasure/erase";
import { erasureSchema } from "@/lib/pipeline/erasure/find-guest";

export const POST = endpoint(
  { summary: "Erase a rater who has no account", body: erasureSchema },
  ({ actor, param, body }) => erase(actor, param("projectId"), body.who),
);
