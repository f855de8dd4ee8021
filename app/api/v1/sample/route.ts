import { endpoint } from "@/app/api/endpoint";
import { createSampleProject } from "@/lib/pipeline/intake/sample";

export const POST = endpoint({ summary: "Create the sample project, or find it" }, ({ actor }) =>
  createSampleProject(actor),
);
