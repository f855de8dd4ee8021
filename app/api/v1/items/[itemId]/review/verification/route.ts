import { endpoint } from "@/app/api/endpoint";
import { passPart, passSchema } from "@/lib/pipeline/review/rulings";

export const POST = endpoint(
  { summary: "Verify one part of a review", body: passSchema },
  ({ actor, param, body }) => passPart(actor, param("itemId"), body),
);
