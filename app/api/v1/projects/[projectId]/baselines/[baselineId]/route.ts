import { endpoint } from "@/app/api/endpoint";
import { openingSchema, setBaselineOpen } from "@/lib/pipeline/baseline/baselines";

export const PATCH = endpoint(
  { summary: "Close a human baseline at the answers so far, or open it again", body: openingSchema },
  ({ actor, param, body }) => setBaselineOpen(actor, param("projectId"), param("baselineId"), body.isOpen),
);
