import { endpoint } from "@/app/api/endpoint";
import { fieldHistory, historyQuerySchema } from "@/lib/pipeline/annotation/history";

export const GET = endpoint(
  { summary: "Read one field's history, oldest first", query: historyQuerySchema },
  ({ actor, param, query }) => fieldHistory(actor, param("assignmentId"), query),
);
