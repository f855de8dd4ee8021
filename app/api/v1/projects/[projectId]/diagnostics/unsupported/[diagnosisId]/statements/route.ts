import { endpoint } from "@/app/api/endpoint";
import { listStatements, statementQuerySchema } from "@/lib/pipeline/diagnostics/findings";

export const GET = endpoint(
  { summary: "List the statements behind a figure, with the judge's reasons", query: statementQuerySchema },
  ({ actor, param, query }) => listStatements(actor, param("projectId"), param("diagnosisId"), query),
);
