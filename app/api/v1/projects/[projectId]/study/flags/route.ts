import { endpoint } from "@/app/api/endpoint";
import { listFlaggedRecords } from "@/lib/pipeline/study/flagged-records";

export const GET = endpoint(
  { summary: "List a study's records that are flagged or set aside" },
  ({ actor, param }) => listFlaggedRecords(actor, param("projectId")),
);
