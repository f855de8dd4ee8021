import { endpoint } from "@/app/api/endpoint";
import { startRevision } from "@/lib/pipeline/annotation/revise";

export const POST = endpoint(
  { summary: "Begin a change to one's own answers on a clip, or as a lead, to its verified chains" },
  ({ actor, param }) => startRevision(actor, param("itemId")),
);
