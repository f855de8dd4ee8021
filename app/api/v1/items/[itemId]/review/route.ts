import { endpoint } from "@/app/api/endpoint";
import { reopen, reopenSchema } from "@/lib/pipeline/review/reopen";

export const POST = endpoint(
  { summary: "Reopen a verified chain for review", body: reopenSchema },
  ({ actor, param, body }) => reopen(actor, param("itemId"), body),
);
