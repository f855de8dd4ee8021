import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { uploadAnswers } from "@/lib/pipeline/evaluation/answer-files";
import { benchmarkChoiceSchema, evaluationNameSchema } from "@/lib/pipeline/evaluation/order";

export const POST = endpoint(
  {
    summary: "Make an evaluation of a file of answers",
    query: uploadQuery.extend({
      ...benchmarkChoiceSchema.shape,
      evaluationName: evaluationNameSchema.optional(),
    }),
    accepts: "application/octet-stream",
  },
  ({ actor, param, query: { name, ...choice }, request }) =>
    uploadAnswers(actor, param("projectId"), choice, uploadedFile(request, name)),
);
