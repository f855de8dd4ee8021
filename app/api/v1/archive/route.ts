import { endpoint } from "@/app/api/endpoint";
import { listArchivedProjects } from "@/lib/pipeline/archive";

export const GET = endpoint({ summary: "List the archived projects" }, ({ actor }) =>
  listArchivedProjects(actor),
);
