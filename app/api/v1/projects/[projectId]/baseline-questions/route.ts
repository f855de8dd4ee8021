import { endpoint } from "@/app/api/endpoint";
import { countQuestionsFor } from "@/lib/pipeline/baseline/answering";

export const GET = endpoint(
  { summary: "Count the questions that you may answer" },
  async ({ actor, param }) => ({ left: await countQuestionsFor(actor, param("projectId")) }),
);
