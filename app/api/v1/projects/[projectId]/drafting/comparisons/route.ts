import { endpoint } from "@/app/api/endpoint";
import { getComparisons } from "@/lib/pipeline/drafting/comparison";

export const GET = endpoint(
  { summary: "Compare drafters that have been over the same clips" },
  ({ actor, param }) => getComparisons(actor, param("projectId")),
);
