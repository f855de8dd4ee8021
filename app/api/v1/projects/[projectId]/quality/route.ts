import { endpoint } from "@/app/api/endpoint";
import { qualityQuerySchema } from "@/lib/pipeline/quality/report";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  {
    summary: "Report how drafts are checked: by field, by model, by person and over time",
    query: qualityQuerySchema,
  },
  ({ actor, param, query }) => askReporter("getQualityReport", actor, param("projectId"), query),
);
