import { endpoint } from "@/app/api/endpoint";
import { withShortcut } from "@/app/api/shortcut";
import { claimNext } from "@/lib/pipeline/annotation/claim";

export const POST = withShortcut(
  "/api/v1/projects/{projectId}/claim",
  endpoint({ summary: "Take the next clip, or the one that you are on" }, ({ actor, param }) =>
    claimNext(actor, param("projectId")),
  ),
);
