import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { archiveOf } from "@/lib/pipeline/release/archive";
import { openRelease } from "@/lib/pipeline/release/stored-release";

const ZIP = "application/zip";

export const GET = endpoint(
  { summary: "Download a whole release", produces: ZIP },
  async ({ actor, param }) => {
    const release = await openRelease(actor, param("projectId"), param("releaseId"));
    const { fileName, bytes, chunks } = await archiveOf(release);
    return download(fileName, chunks, { "content-type": ZIP, "content-length": String(bytes) });
  },
);
