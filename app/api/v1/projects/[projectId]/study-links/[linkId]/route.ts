import { endpoint } from "@/app/api/endpoint";
import { linkChangeSchema } from "@/lib/pipeline/participants/link-input";
import { changeLink } from "@/lib/pipeline/participants/links";

export const PATCH = endpoint(
  { summary: "Change, pause or close a study link", body: linkChangeSchema },
  ({ actor, param, body }) => changeLink(actor, param("projectId"), param("linkId"), body),
);
