import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { benchmarkChoiceSchema, evaluationNameSchema } from "@/lib/pipeline/evaluation/order";
import { readWhole } from "@/lib/pipeline/evaluation/uploaded-file";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  {
    summary: "Make an evaluation of a file of answers",
    query: uploadQuery.extend({
      ...benchmarkChoiceSchema.shape,
      evaluationName: evaluationNameSchema.optional(),
    }),
    accepts: "application/octet-stream",
  },
  async ({ actor, param, query: { name, ...choice }, request }) =>
    askReporter(
      "uploadAnswers",
      actor,
      param("projectId"),
      choice,
      await readWhole(actor, param("projectId"), uploadedFile(request, name)),
    ),
);
