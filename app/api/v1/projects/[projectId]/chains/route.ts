import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { importText } from "@/lib/pipeline/intake/apart/import-text";

export const POST = endpoint(
  { summary: "Import a file of chains as drafts", query: uploadQuery, accepts: "application/octet-stream" },
  ({ actor, param, query, request }) =>
    importText(actor, param("projectId"), uploadedFile(request, query.name), { kind: "chains" }),
);
