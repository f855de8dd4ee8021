import { z } from "zod";
import { participantEndpoint } from "@/app/api/endpoint";
import { skipTurn } from "@/lib/pipeline/participants/observing";
import { advance, finishEarly } from "@/lib/pipeline/participants/steps";

const moveSchema = z.object({
  skip: z.uuid().optional().describe("The assignment that you would rather not do."),
  finishEarly: z.boolean().optional().describe("Finish with fewer items, where no more are left."),
});

export const POST = participantEndpoint(
  { summary: "Go to the first thing that you have still to do", body: moveSchema },
  async ({ participant, body }) => {
    if (body.skip) await skipTurn(participant, body.skip);
    return body.finishEarly ? finishEarly(participant) : advance(participant);
  },
);
