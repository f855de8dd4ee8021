import { endpoint } from "@/app/api/endpoint";
import { casesQuerySchema, listCases } from "@/lib/pipeline/agreement/cases";

export const GET = endpoint(
  { summary: "List the answers behind a field's agreement, least alike first", query: casesQuerySchema },
  ({ actor, param, query }) => listCases(actor, param("projectId"), param("field"), query),
);
