import { endpoint } from "@/app/api/endpoint";
import { joinAs } from "@/lib/team/invitations";

export const POST = endpoint({ summary: "Join a project with a one-time link" }, ({ actor, param }) =>
  joinAs(actor, param("token")),
);
