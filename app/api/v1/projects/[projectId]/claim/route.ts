import { endpoint } from "@/app/api/endpoint";
import { claimNext } from "@/lib/pipeline/annotation/claim";

export const POST = endpoint(
  { summary: "Take the next clip, or the one that you are on" },
  ({ actor, param }) => claimNext(actor, param("projectId")),
);
