import { endpoint } from "@/app/api/endpoint";
import { reserveNext } from "@/lib/pipeline/annotation/claim";

export const POST = endpoint(
  { summary: "Reserve the clip after this one, to fetch it ahead" },
  ({ actor, param }) => reserveNext(actor, param("projectId")),
);
