import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint({ summary: "Count what is verified, label by label" }, ({ actor, param }) =>
  askReporter("getStatistics", actor, param("projectId")),
);
