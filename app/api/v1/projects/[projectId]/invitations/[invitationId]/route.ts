import { endpoint } from "@/app/api/endpoint";
import { revokeInvitation } from "@/lib/team/invitations";

export const DELETE = endpoint({ summary: "Revoke an invitation" }, ({ actor, param }) =>
  revokeInvitation(actor, param("projectId"), param("invitationId")),
);
