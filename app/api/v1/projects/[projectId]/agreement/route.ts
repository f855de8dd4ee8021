import { endpoint } from "@/app/api/endpoint";
import { agreementQuerySchema } from "@/lib/pipeline/agreement/agreement";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint(
  { summary: "Measure how far annotators agree on each field", query: agreementQuerySchema },
  ({ actor, param, query }) => askReporter("getAgreement", actor, param("projectId"), query),
);
