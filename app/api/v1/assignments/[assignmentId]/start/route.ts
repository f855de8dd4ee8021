import { endpoint } from "@/app/api/endpoint";
import { withShortcut } from "@/app/api/shortcut";
import { startAssignment } from "@/lib/pipeline/annotation/claim";

export const POST = withShortcut(
  "/api/v1/assignments/{assignmentId}/start",
  endpoint({ summary: "Begin a reserved clip, or take a skipped one back" }, ({ actor, param }) =>
    startAssignment(actor, param("assignmentId")),
  ),
);
