import { endpoint } from "@/app/api/endpoint";
import { getFeedback } from "@/lib/pipeline/annotation/feedback";

export const GET = endpoint({ summary: "Feedback on a submitted practice clip" }, ({ actor, param }) =>
  getFeedback(actor, param("assignmentId")),
);
