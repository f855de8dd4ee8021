import { endpoint } from "@/app/api/endpoint";
import { releasePreviewSchema } from "@/lib/pipeline/release/options";
import { askReporter } from "@/lib/pipeline/reporter/ask-reporter";

export const POST = endpoint(
  { summary: "See what a release would hold and leave out, without freezing it", body: releasePreviewSchema },
  ({ actor, param, body }) => askReporter("previewRelease", actor, param("projectId"), body),
);
