import { endpoint } from "@/app/api/endpoint";
import { decidePolish, polishDecisionSchema } from "@/lib/pipeline/polish/decide";

export const PUT = endpoint(
  { summary: "Accept or decline a suggested wording, or take that back", body: polishDecisionSchema },
  ({ actor, param, body }) => decidePolish(actor, param("projectId"), param("suggestionId"), body.state),
);
