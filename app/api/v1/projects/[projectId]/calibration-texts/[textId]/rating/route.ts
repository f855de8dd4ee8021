import { endpoint } from "@/app/api/endpoint";
import { personsRatingSchema, rateText } from "@/lib/pipeline/calibration/rating";

export const PUT = endpoint(
  { summary: "Rate a text against its reference, from 0 to 4", body: personsRatingSchema },
  ({ actor, param, body }) => rateText(actor, param("projectId"), param("textId"), body.rating),
);
