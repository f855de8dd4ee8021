import { endpoint } from "@/app/api/endpoint";
import { pairQuerySchema } from "@/lib/pipeline/leaderboard/pair-detail";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Give one pair with every answer to it, and the judge's reasons", query: pairQuerySchema },
  ({ actor, param, query }) =>
    askReporter("getScoredPair", actor, param("projectId"), param("benchmarkId"), query),
);
