import { z } from "zod";
import { download } from "@/app/api/download";
import { endpoint } from "@/app/api/endpoint";
import { fileNameOf } from "@/lib/formats/file-names";
import { fileOf, openRelease, readStored, requireStored } from "@/lib/pipeline/release/stored-release";

const BYTES = "application/octet-stream";

export const GET = endpoint(
  {
    summary: "Download one file of a release",
    query: z.object({ path: z.string().describe("`manifest.json`, or a path that it lists.") }),
    produces: BYTES,
  },
  async ({ actor, param, query }) => {
    const file = fileOf(await openRelease(actor, param("projectId"), param("releaseId")), query.path);
    await requireStored([file]);
    // No length is sent, so that a client notices where a damaged file breaks off.
    return download(fileNameOf(file.path), readStored(file), { "content-type": BYTES });
  },
);
