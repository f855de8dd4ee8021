import { participantEndpoint } from "@/app/api/endpoint";
import { approveText, draftSchema } from "@/lib/pipeline/participants/writing";

export const PUT = participantEndpoint(
  { summary: "Approve your final text", body: draftSchema },
  ({ participant, body }) => approveText(participant, body),
);
