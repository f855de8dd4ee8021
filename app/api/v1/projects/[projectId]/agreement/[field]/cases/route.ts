import { endpoint } from "@/app/api/endpoint";
import { casesQuerySchema } from "@/lib/pipeline/agreement/cases";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "List the answers behind a field's agreement, least alike first", query: casesQuerySchema },
  ({ actor, param, query }) => askReporter("listCases", actor, param("projectId"), param("field"), query),
);
