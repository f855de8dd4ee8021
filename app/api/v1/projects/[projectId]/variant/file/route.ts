import { endpoint } from "@/app/api/endpoint";
import { getVariantFile } from "@/lib/pipeline/variant/variants";

export const GET = endpoint(
  { summary: "Read the variant as the file that --variant takes" },
  ({ actor, param }) => getVariantFile(actor, param("projectId")),
);
