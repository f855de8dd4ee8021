import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { addVideo } from "@/lib/pipeline/intake/videos";

export const POST = endpoint(
  { summary: "Import a video as a clip", query: uploadQuery, accepts: "application/octet-stream" },
  ({ actor, param, query, request }) =>
    addVideo(actor, param("projectId"), uploadedFile(request, query.name)),
);
