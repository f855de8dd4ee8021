import { endpoint } from "@/app/api/endpoint";
import { pairListQuerySchema } from "@/lib/pipeline/leaderboard/pair-list";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "List a benchmark's pairs with each entry's score", query: pairListQuerySchema },
  ({ actor, param, query }) =>
    askReporter("listScoredPairs", actor, param("projectId"), param("benchmarkId"), query),
);
