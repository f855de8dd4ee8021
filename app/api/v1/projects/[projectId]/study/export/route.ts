import { z } from "zod";
import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";
import { zipOfStudy } from "@/lib/pipeline/study/export";

const ZIP = "application/zip";

export const GET = endpoint(
  {
    summary: "Download a study as it stands, in its protocol's layout",
    query: z.object({
      videos: z.stringbool().optional(),
      profiles: z.stringbool().optional().describe("Include what raters said of themselves."),
    }),
    produces: ZIP,
  },
  async ({ actor, param, query }) => {
    const files = await askReporter("listStudyFiles", actor, param("projectId"), query);
    const { fileName, bytes, chunks } = zipOfStudy(files);
    return download(fileName, chunks, { "content-type": ZIP, "content-length": String(bytes) });
  },
);
