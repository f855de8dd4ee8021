import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { readSentFiles } from "@/app/api/sent-files";
import { authorizeStudy } from "@/lib/pipeline/study/access";
import { importStudy, previewStudy } from "@/lib/pipeline/study/import";

export const POST = endpoint(
  {
    summary:
      "Import a study's files. Each part's file name is its path. Videos are only named, in a field `videos` of " +
      "{path: bytes}: a dry run says which ids and metadata to send them with, as clips",
    query: z.object({ dryRun: z.stringbool().optional() }),
    accepts: "multipart/form-data",
  },
  async ({ actor, param, query, request }) => {
    const { project } = await authorizeStudy(actor, param("projectId"), "import");
    const files = await readSentFiles(request);
    return query.dryRun ? previewStudy(actor, project.id, files) : importStudy(actor, project.id, files);
  },
);
