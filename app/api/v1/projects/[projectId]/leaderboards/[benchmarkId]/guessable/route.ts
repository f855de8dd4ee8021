import { endpoint } from "@/app/api/endpoint";
import { listGuessable, sendBackGuessable, sendBackSchema } from "@/lib/pipeline/leaderboard/guessable";
import { judgeQuerySchema } from "@/lib/pipeline/leaderboard/judges";

export const GET = endpoint(
  { summary: "List the pairs that were answered well from the question alone", query: judgeQuerySchema },
  ({ actor, param, query }) => listGuessable(actor, param("projectId"), param("benchmarkId"), query),
);

export const POST = endpoint(
  { summary: "Send such pairs back to validation", body: sendBackSchema },
  ({ actor, param, body }) => sendBackGuessable(actor, param("projectId"), param("benchmarkId"), body),
);
