import { z } from "zod";
import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { exportStudy } from "@/lib/pipeline/study/export";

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
    const { fileName, bytes, chunks } = await exportStudy(actor, param("projectId"), query);
    return download(fileName, chunks, { "content-type": ZIP, "content-length": String(bytes) });
  },
);
