import { participantEndpoint } from "@/app/api/endpoint";
import { giveProfile } from "@/lib/pipeline/participants/steps";
import { profileAnswersSchema } from "@/lib/protocols/profile/profile";

export const PUT = participantEndpoint(
  { summary: "Answer the questions about yourself, or none of them, and finish", body: profileAnswersSchema },
  ({ participant, body }) => giveProfile(participant, body),
);
