import { endpoint } from "@/app/api/endpoint";
import { previewVariant, variantChangeSchema } from "@/lib/pipeline/variant/variants";

export const POST = endpoint(
  { summary: "See which answers and QA pairs a variant would touch", body: variantChangeSchema },
  ({ actor, param, body }) => previewVariant(actor, param("projectId"), body),
);
