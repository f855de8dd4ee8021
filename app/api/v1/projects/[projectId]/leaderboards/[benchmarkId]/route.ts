import { endpoint } from "@/app/api/endpoint";
import { judgeQuerySchema } from "@/lib/pipeline/leaderboard/judges";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Score and compare the evaluations on a benchmark", query: judgeQuerySchema },
  ({ actor, param, query }) =>
    askReporter("getLeaderboard", actor, param("projectId"), param("benchmarkId"), query),
);
