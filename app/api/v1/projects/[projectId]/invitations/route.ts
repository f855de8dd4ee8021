import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { nameSchema } from "@/lib/team/accounts";
import { invite, listInvitations } from "@/lib/team/invitations";
import { roleSchema } from "@/lib/team/members";

export const GET = endpoint({ summary: "List a project's open invitations" }, ({ actor, param }) =>
  listInvitations(actor, param("projectId")),
);

export const POST = endpoint(
  {
    summary: "Make a one-time link into a project",
    body: z.object({ role: roleSchema, note: nameSchema.optional() }),
  },
  ({ actor, param, body }) => invite(actor, param("projectId"), body.role, body.note),
);
