import { endpoint } from "@/app/api/endpoint";
import { getScoredPair, pairQuerySchema } from "@/lib/pipeline/leaderboard/pair-detail";

export const GET = endpoint(
  { summary: "Give one pair with every answer to it, and the judge's reasons", query: pairQuerySchema },
  ({ actor, param, query }) => getScoredPair(actor, param("projectId"), param("benchmarkId"), query),
);
