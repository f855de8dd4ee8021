import { endpoint } from "@/app/api/endpoint";
import { listReviews, queueQuerySchema } from "@/lib/pipeline/review/queue";

export const GET = endpoint(
  { summary: "The review queue, worst first", query: queueQuerySchema },
  ({ actor, param, query }) => listReviews(actor, param("projectId"), query),
);
