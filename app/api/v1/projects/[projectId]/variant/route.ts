import { endpoint } from "@/app/api/endpoint";
import { getVariant, saveVariant, variantChangeSchema } from "@/lib/pipeline/variant/variants";

export const GET = endpoint(
  { summary: "Read the project's own fields and labels, and how often each is used" },
  ({ actor, param }) => getVariant(actor, param("projectId")),
);

export const PUT = endpoint(
  {
    summary: "Save the next version of the variant, and bring the QA pairs in line",
    body: variantChangeSchema,
  },
  ({ actor, param, body }) => saveVariant(actor, param("projectId"), body),
);
