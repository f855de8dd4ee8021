import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { importChains } from "@/lib/pipeline/intake/chains";

export const POST = endpoint(
  { summary: "Import a file of chains as drafts", query: uploadQuery, accepts: "application/octet-stream" },
  ({ actor, param, query, request }) =>
    importChains(actor, param("projectId"), uploadedFile(request, query.name)),
);
