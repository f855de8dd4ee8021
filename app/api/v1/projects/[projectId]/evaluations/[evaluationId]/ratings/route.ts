import { z } from "zod";
import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { exportResults } from "@/lib/pipeline/evaluation/answer-files";
import { readWhole } from "@/lib/pipeline/evaluation/uploaded-file";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Download the ratings, with the judge's reasons", produces: "application/jsonl" },
  async ({ actor, param }) => {
    const { fileName, chunks } = await exportResults(
      actor,
      param("projectId"),
      param("evaluationId"),
      "ratings",
    );
    return download(fileName, chunks, { "content-type": "application/jsonl; charset=utf-8" });
  },
);

export const POST = endpoint(
  {
    summary: "Score an evaluation's texts by a file of ratings",
    query: uploadQuery.extend({ replaceRatings: z.enum(["true", "false"]).optional() }),
    accepts: "application/octet-stream",
  },
  async ({ actor, param, query, request }) =>
    askReporter("uploadRatings", actor, param("projectId"), param("evaluationId"), {
      file: await readWhole(actor, param("projectId"), uploadedFile(request, query.name)),
      replaceRatings: query.replaceRatings === "true",
    }),
);
