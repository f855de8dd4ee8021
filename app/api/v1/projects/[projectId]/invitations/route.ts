import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { invite } from "@/lib/team/invitations";
import { roleSchema } from "@/lib/team/members";

export const POST = endpoint(
  { summary: "Make a one-time link into a project", body: z.object({ role: roleSchema }) },
  ({ actor, param, body }) => invite(actor, param("projectId"), body.role),
);
