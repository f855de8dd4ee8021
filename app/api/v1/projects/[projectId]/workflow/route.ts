import { endpoint } from "@/app/api/endpoint";
import { changeWorkflow, getWorkflow } from "@/lib/pipeline/assignment/change-workflow";
import { workflowSchema } from "@/lib/pipeline/assignment/workflow";

export const GET = endpoint({ summary: "How work is shared out and checked" }, ({ actor, param }) =>
  getWorkflow(actor, param("projectId")),
);

export const PATCH = endpoint(
  { summary: "Change how work is shared out and checked", body: workflowSchema.partial() },
  ({ actor, param, body }) => changeWorkflow(actor, param("projectId"), body),
);
