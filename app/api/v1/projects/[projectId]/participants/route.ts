import { endpoint } from "@/app/api/endpoint";
import { listParticipants } from "@/lib/pipeline/participants/roll";

export const GET = endpoint(
  { summary: "List a project's participants, and how far each is" },
  ({ actor, param }) => listParticipants(actor, param("projectId")),
);
