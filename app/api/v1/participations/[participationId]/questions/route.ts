import { participantEndpoint } from "@/app/api/endpoint";
import { askFollowUp } from "@/lib/pipeline/participants/follow-up";

export const POST = participantEndpoint(
  { summary: "Get a model's follow-up questions on your draft" },
  ({ participant }) => askFollowUp(participant),
);
