import { participantEndpoint } from "@/app/api/endpoint";
import { draftSchema, saveDraft } from "@/lib/pipeline/participants/writing";

export const PUT = participantEndpoint(
  { summary: "Save your text so far", body: draftSchema },
  ({ participant, body }) => saveDraft(participant, body),
);
