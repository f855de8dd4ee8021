import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { uploadedFile, uploadQuery } from "@/app/api/upload";
import { addSubtitles } from "@/lib/pipeline/intake/subtitles";
import { textSchema } from "@/lib/protocols/value";

const querySchema = uploadQuery.extend({ clip: textSchema(1000), language: z.string().max(50).default("") });

export const POST = endpoint(
  { summary: "Import a clip's subtitles", query: querySchema, accepts: "application/octet-stream" },
  ({ actor, param, query: { name, clip, language }, request }) =>
    addSubtitles(actor, param("projectId"), { ...uploadedFile(request, name), clip, language }),
);
