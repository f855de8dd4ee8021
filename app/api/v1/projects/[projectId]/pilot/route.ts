import { endpoint } from "@/app/api/endpoint";
import { markPilot, pilotSchema } from "@/lib/pipeline/assignment/assign";

export const PUT = endpoint(
  { summary: "Mark clips as pilot clips, or not", body: pilotSchema },
  ({ actor, param, body }) => markPilot(actor, param("projectId"), body),
);
