import { endpoint } from "@/app/api/endpoint";
import { getValidationSheet, sheetQuerySchema } from "@/lib/pipeline/qa/validation";

export const GET = endpoint(
  { summary: "Read one clip's QA pairs with their chains", query: sheetQuerySchema },
  ({ actor, param, query }) => getValidationSheet(actor, param("projectId"), query),
);
