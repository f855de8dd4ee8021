import { endpoint } from "@/app/api/endpoint";
import { getQualityReport, qualityQuerySchema } from "@/lib/pipeline/quality/report";

export const GET = endpoint(
  {
    summary: "Report how drafts are checked: by field, by model, by person and over time",
    query: qualityQuerySchema,
  },
  ({ actor, param, query }) => getQualityReport(actor, param("projectId"), query),
);
