import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { listBenchmarks } from "@/lib/pipeline/evaluation/benchmarks";
import { benchmarkOfFile } from "@/lib/pipeline/evaluation/from-file";

export const GET = endpoint({ summary: "List the benchmarks, the newest first" }, ({ actor, param }) =>
  listBenchmarks(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Make a benchmark of a QA file", query: uploadQuery, accepts: "application/octet-stream" },
  ({ actor, param, query, request }) =>
    benchmarkOfFile(actor, param("projectId"), uploadedFile(request, query.name)),
);
