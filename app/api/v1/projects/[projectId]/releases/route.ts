import { endpoint } from "@/app/api/endpoint";
import { newReleaseSchema } from "@/lib/pipeline/release/options";
import { listReleases } from "@/lib/pipeline/release/stored-release";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const GET = endpoint({ summary: "List the releases, the newest first" }, ({ actor, param }) =>
  listReleases(actor, param("projectId")),
);

export const POST = endpoint(
  { summary: "Freeze a release", body: newReleaseSchema },
  ({ actor, param, body }) => askReporter("createRelease", actor, param("projectId"), body),
);
