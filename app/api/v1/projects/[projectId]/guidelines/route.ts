import { endpoint } from "@/app/api/endpoint";
import { getGuidelines, guidelinesChangeSchema, saveGuidelines } from "@/lib/pipeline/guidelines";

export const GET = endpoint({ summary: "Read the latest guidelines" }, ({ actor, param }) =>
  getGuidelines(actor, param("projectId")),
);

export const PUT = endpoint(
  { summary: "Save the next version of the guidelines", body: guidelinesChangeSchema },
  ({ actor, param, body }) => saveGuidelines(actor, param("projectId"), body),
);
