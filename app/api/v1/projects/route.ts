import { endpoint } from "@/app/api/endpoint";
import { createProject, listProjects, newProjectSchema } from "@/lib/pipeline/projects";

export const GET = endpoint({ summary: "List your projects" }, ({ actor }) => listProjects(actor));

export const POST = endpoint({ summary: "Create a project", body: newProjectSchema }, ({ actor, body }) =>
  createProject(actor, body),
);
