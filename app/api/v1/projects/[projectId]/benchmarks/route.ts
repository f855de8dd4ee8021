import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { listBenchmarks } from "@/lib/pipeline/evaluation/benchmarks";
import { readWhole } from "@/lib/pipeline/evaluation/uploaded-file";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint({ summary: "List the benchmarks, the newest first" }, ({ actor, param }) =>
  listBenchmarks(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Make a benchmark of a QA file", query: uploadQuery, accepts: "application/octet-stream" },
  async ({ actor, param, query, request }) =>
    askReporter(
      "benchmarkOfFile",
      actor,
      param("projectId"),
      await readWhole(actor, param("projectId"), uploadedFile(request, query.name)),
    ),
);
