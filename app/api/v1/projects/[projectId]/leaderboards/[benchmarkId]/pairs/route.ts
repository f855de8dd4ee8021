import { endpoint } from "@/app/api/endpoint";
import { listScoredPairs, pairListQuerySchema } from "@/lib/pipeline/leaderboard/pair-list";

export const GET = endpoint(
  { summary: "List a benchmark's pairs with each entry's score", query: pairListQuerySchema },
  ({ actor, param, query }) => listScoredPairs(actor, param("projectId"), param("benchmarkId"), query),
);
