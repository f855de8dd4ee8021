import { endpoint } from "@/app/api/endpoint";
import { assignClips, assignSchema } from "@/lib/pipeline/assignment/assign";
import { boardQuerySchema, listPlaces } from "@/lib/pipeline/assignment/board";

export const GET = endpoint(
  { summary: "Who has each place on each clip", query: boardQuerySchema },
  ({ actor, param, query }) => listPlaces(actor, param("projectId"), query),
);

export const POST = endpoint(
  { summary: "Assign clips to a person, or ask for one more opinion on them", body: assignSchema },
  ({ actor, param, body }) => assignClips(actor, param("projectId"), body),
);
