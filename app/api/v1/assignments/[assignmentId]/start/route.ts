import { endpoint } from "@/app/api/endpoint";
import { startAssignment } from "@/lib/pipeline/annotation/claim";

export const POST = endpoint(
  { summary: "Begin a reserved clip, or take a skipped one back" },
  ({ actor, param }) => startAssignment(actor, param("assignmentId")),
);
