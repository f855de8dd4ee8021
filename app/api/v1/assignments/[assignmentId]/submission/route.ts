import { endpoint } from "@/app/api/endpoint";
import { submit } from "@/lib/pipeline/annotation/submit";

export const POST = endpoint({ summary: "Submit a clip" }, ({ actor, param }) =>
  submit(actor, param("assignmentId")),
);
