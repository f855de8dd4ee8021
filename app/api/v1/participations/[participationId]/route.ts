import { participantEndpoint } from "@/app/api/endpoint";
import { endTrial } from "@/lib/pipeline/erasure/erase";

export const DELETE = participantEndpoint(
  { summary: "Erase your trial of a study link" },
  ({ participant }) => endTrial(participant),
);
