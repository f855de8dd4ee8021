import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Compare drafters that have been over the same clips" },
  ({ actor, param }) => askReporter("getComparisons", actor, param("projectId")),
);
