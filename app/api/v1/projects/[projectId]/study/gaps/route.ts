import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint({ summary: "List what a study's items lack" }, ({ actor, param }) =>
  askReporter("listGaps", actor, param("projectId")),
);
