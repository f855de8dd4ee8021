import { endpoint } from "@/app/api/endpoint";
import { getFieldDetail } from "@/lib/pipeline/agreement/field-detail";
import { filterSchema } from "@/lib/pipeline/agreement/study";

export const GET = endpoint(
  { summary: "Give one field's agreement by pair of people, and its confusion matrix", query: filterSchema },
  ({ actor, param, query }) => getFieldDetail(actor, param("projectId"), param("field"), query),
);
