import { endpoint } from "@/app/api/endpoint";
import { withShortcut } from "@/app/api/shortcut";
import { reserveNext } from "@/lib/pipeline/annotation/claim";

export const POST = withShortcut(
  "/api/v1/projects/{projectId}/reservation",
  endpoint({ summary: "Reserve the clip after this one, to fetch it ahead" }, ({ actor, param }) =>
    reserveNext(actor, param("projectId")),
  ),
);
