import { endpoint } from "@/app/api/endpoint";
import { createResetLink } from "@/lib/team/password-resets";

export const POST = endpoint(
  { summary: "Make a one-time link that sets a new password" },
  ({ actor, param }) => createResetLink(actor, param("userId")),
);
