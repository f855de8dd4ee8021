import { endpoint } from "@/app/api/endpoint";
import { listMembers } from "@/lib/team/members";

export const GET = endpoint({ summary: "List a project's people" }, ({ actor, param }) =>
  listMembers(actor, param("projectId")),
);
