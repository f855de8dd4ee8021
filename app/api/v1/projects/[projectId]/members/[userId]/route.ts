import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { roleSchema, setRole } from "@/lib/team/members";

export const PATCH = endpoint(
  { summary: "Change someone's role", body: z.object({ role: roleSchema }) },
  ({ actor, param, body }) => setRole(actor, param("projectId"), param("userId"), body.role),
);

export const DELETE = endpoint({ summary: "Take someone out of a project" }, ({ actor, param }) =>
  setRole(actor, param("projectId"), param("userId"), null),
);
