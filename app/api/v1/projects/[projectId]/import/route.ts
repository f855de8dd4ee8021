import { endpoint } from "@/app/api/endpoint";
import { holdingsOf } from "@/lib/pipeline/intake/holdings";

export const GET = endpoint(
  { summary: "The limits on an import, the clips that need not be sent again, and the unfinished uploads" },
  ({ actor, param }) => holdingsOf(actor, param("projectId")),
);
