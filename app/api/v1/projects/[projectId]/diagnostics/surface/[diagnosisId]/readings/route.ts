import { endpoint } from "@/app/api/endpoint";
import { listReadings, readingQuerySchema } from "@/lib/pipeline/diagnostics/findings";

export const GET = endpoint(
  { summary: "List the readings behind a figure, with the judge's reasons", query: readingQuerySchema },
  ({ actor, param, query }) => listReadings(actor, param("projectId"), param("diagnosisId"), query),
);
