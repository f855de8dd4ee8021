import { endpoint } from "@/app/api/endpoint";
import { sendBackSchema } from "@/lib/pipeline/leaderboard/guessable";
import { judgeQuerySchema } from "@/lib/pipeline/leaderboard/judges";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "List the pairs that were answered well from the question alone", query: judgeQuerySchema },
  ({ actor, param, query }) =>
    askReporter("listGuessable", actor, param("projectId"), param("benchmarkId"), query),
);

export const POST = endpoint(
  { summary: "Send such pairs back to validation", body: sendBackSchema },
  ({ actor, param, body }) =>
    askReporter("sendBackGuessable", actor, param("projectId"), param("benchmarkId"), body),
);
