import { endpoint } from "@/app/api/endpoint";
import { answerQuestion, personsAnswerSchema } from "@/lib/pipeline/baseline/answering";

export const PUT = endpoint(
  { summary: "Hand in your answer to a question", body: personsAnswerSchema },
  ({ actor, param, body }) => answerQuestion(actor, param("projectId"), param("questionId"), body.values),
);
