import { endpoint } from "@/app/api/endpoint";
import { releasePreviewSchema } from "@/lib/pipeline/release/options";
import { previewRelease } from "@/lib/pipeline/release/plan";

export const POST = endpoint(
  { summary: "See what a release would hold and leave out, without freezing it", body: releasePreviewSchema },
  ({ actor, param, body }) => previewRelease(actor, param("projectId"), body),
);
