import { assignmentEndpoint } from "@/app/api/endpoint";
import { getAssignment } from "@/lib/pipeline/annotation/assignment";

export const GET = assignmentEndpoint({ summary: "Read one of your assignments" }, ({ actor, param }) =>
  getAssignment(actor, param("assignmentId")),
);
