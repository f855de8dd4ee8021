import { endpoint } from "@/app/api/endpoint";
import { passQuestion } from "@/lib/pipeline/baseline/answering";

export const POST = endpoint({ summary: "Leave your question to someone else" }, ({ actor, param }) =>
  passQuestion(actor, param("projectId"), param("questionId")),
);
