import { endpoint } from "@/app/api/endpoint";
import { revokeToken } from "@/lib/team/tokens";

export const DELETE = endpoint({ summary: "Revoke one of your API tokens" }, ({ actor, param }) =>
  revokeToken(actor, actor.id, param("tokenId")),
);
