import { endpoint } from "@/app/api/endpoint";
import { archiveProject, reopenProject } from "@/lib/pipeline/archive";

export const POST = endpoint({ summary: "Archive a project" }, ({ actor, param }) =>
  archiveProject(actor, param("projectId")),
);

export const DELETE = endpoint({ summary: "Reopen an archived project" }, ({ actor, param }) =>
  reopenProject(actor, param("projectId")),
);
