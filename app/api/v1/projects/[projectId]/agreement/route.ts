import { endpoint } from "@/app/api/endpoint";
import { agreementQuerySchema, getAgreement } from "@/lib/pipeline/agreement/agreement";

export const GET = endpoint(
  { summary: "Measure how far annotators agree on each field", query: agreementQuerySchema },
  ({ actor, param, query }) => getAgreement(actor, param("projectId"), query),
);
