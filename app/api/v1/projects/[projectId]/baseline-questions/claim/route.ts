import { endpoint } from "@/app/api/endpoint";
import { takeQuestion } from "@/lib/pipeline/baseline/answering";

export const POST = endpoint(
  { summary: "Take your next question, or the one that you hold" },
  ({ actor, param }) => takeQuestion(actor, param("projectId")),
);
