import { endpoint } from "@/app/api/endpoint";
import { filterSchema } from "@/lib/pipeline/agreement/study";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Give one field's agreement by pair of people, and its confusion matrix", query: filterSchema },
  ({ actor, param, query }) =>
    askReporter("getFieldDetail", actor, param("projectId"), param("field"), query),
);
