import { endpoint } from "@/app/api/endpoint";
import { startRevision } from "@/lib/pipeline/annotation/revise";

export const POST = endpoint({ summary: "Begin a change to a clip's verified chains" }, ({ actor, param }) =>
  startRevision(actor, param("itemId")),
);
