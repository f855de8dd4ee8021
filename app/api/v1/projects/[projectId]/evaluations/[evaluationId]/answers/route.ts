import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { exportResults } from "@/lib/pipeline/evaluation/answer-files";

export const GET = endpoint(
  { summary: "Download the answers, with their prompts and raw replies", produces: "application/jsonl" },
  async ({ actor, param }) => {
    const { fileName, chunks } = await exportResults(
      actor,
      param("projectId"),
      param("evaluationId"),
      "answers",
    );
    return download(fileName, chunks, { "content-type": "application/jsonl; charset=utf-8" });
  },
);
