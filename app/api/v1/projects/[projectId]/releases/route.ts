import { endpoint } from "@/app/api/endpoint";
import { createRelease } from "@/lib/pipeline/release/freeze";
import { newReleaseSchema } from "@/lib/pipeline/release/options";
import { listReleases } from "@/lib/pipeline/release/stored-release";

export const GET = endpoint({ summary: "List the releases, the newest first" }, ({ actor, param }) =>
  listReleases(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Freeze a release", body: newReleaseSchema },
  ({ actor, param, body }) => createRelease(actor, param("projectId"), body),
);
