import { endpoint } from "@/app/api/endpoint";
import { sendBack, sendBackSchema } from "@/lib/pipeline/review/reopen";

export const POST = endpoint(
  { summary: "Send a person's work back to them", body: sendBackSchema },
  ({ actor, param, body }) => sendBack(actor, param("itemId"), body),
);
