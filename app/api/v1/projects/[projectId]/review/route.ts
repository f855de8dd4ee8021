import { endpoint } from "@/app/api/endpoint";
import { getReviewPage, reviewQuerySchema } from "@/lib/pipeline/review/sheet";

export const GET = endpoint(
  { summary: "Everyone's answers on one clip, side by side", query: reviewQuerySchema },
  ({ actor, param, query }) => getReviewPage(actor, param("projectId"), query),
);
