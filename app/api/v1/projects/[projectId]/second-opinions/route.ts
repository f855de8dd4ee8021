import { endpoint } from "@/app/api/endpoint";
import { askSecondOpinions, sampleSchema } from "@/lib/pipeline/assignment/assign";

export const POST = endpoint(
  { summary: "Ask for a second opinion on a random sample of verified clips", body: sampleSchema },
  ({ actor, param, body }) => askSecondOpinions(actor, param("projectId"), body),
);
