import { endpoint } from "@/app/api/endpoint";
import { createSampleProject } from "@/lib/pipeline/intake/sample";
import { newProjectSchema } from "@/lib/pipeline/projects";

export const POST = endpoint(
  {
    summary: "Create a protocol's sample project, or find it",
    body: newProjectSchema.pick({ protocol: true }),
  },
  ({ actor, body }) => createSampleProject(actor, body.protocol),
);
