import { endpoint } from "@/app/api/endpoint";
import { rule, rulingSchema } from "@/lib/pipeline/review/rulings";

export const PUT = endpoint(
  { summary: "Settle one point of a review, or note its cause", body: rulingSchema },
  ({ actor, param, body }) => rule(actor, param("itemId"), body),
);
