import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { exportPairs } from "@/lib/pipeline/release/export-pairs";

const JSON_LINES = "application/jsonl; charset=utf-8";

export const GET = endpoint(
  { summary: "Download the approved QA pairs", produces: JSON_LINES },
  async ({ actor, param }) => {
    const { projectName, note, chunks } = await exportPairs(actor, param("projectId"));
    return download(`${projectName}-qa.jsonl`, chunks, {
      "content-type": JSON_LINES,
      ...(note && { "undertone-note": note }),
    });
  },
);
