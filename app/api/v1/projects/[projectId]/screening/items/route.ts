import { endpoint } from "@/app/api/endpoint";
import { gridQuerySchema, listCards } from "@/lib/pipeline/screening/grid";
import { choiceSchema, chooseClips } from "@/lib/pipeline/screening/overrule";

export const GET = endpoint(
  { summary: "List clips with their screening, a page at a time", query: gridQuerySchema },
  ({ actor, param, query }) => listCards(actor, param("projectId"), query),
);

export const PATCH = endpoint(
  { summary: "Keep clips, or screen them out", body: choiceSchema },
  ({ actor, param, body }) => chooseClips(actor, param("projectId"), body),
);
