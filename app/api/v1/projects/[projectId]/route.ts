import { endpoint } from "@/app/api/endpoint";
import { changeProject, getProject, projectChangeSchema } from "@/lib/pipeline/projects";

export const GET = endpoint({ summary: "Read a project" }, ({ actor, param }) =>
  getProject(actor, param("projectId")),
);

export const PATCH = endpoint(
  { summary: "Change a project's name or settings", body: projectChangeSchema },
  ({ actor, param, body }) => changeProject(actor, param("projectId"), body),
);
