import { endpoint } from "@/app/api/endpoint";
import { judgeQuerySchema } from "@/lib/pipeline/leaderboard/judges";
import { getLeaderboard } from "@/lib/pipeline/leaderboard/leaderboard";

export const GET = endpoint(
  { summary: "Score and compare the evaluations on a benchmark", query: judgeQuerySchema },
  ({ actor, param, query }) => getLeaderboard(actor, param("projectId"), param("benchmarkId"), query),
);
