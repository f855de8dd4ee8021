import { z } from "zod";
import { openEndpoint } from "@/app/api/endpoint";
import { passwordSchema } from "@/lib/team/accounts";
import { resetPassword } from "@/lib/team/password-resets";

export const POST = openEndpoint(
  { summary: "Set a new password with a one-time link", body: z.object({ password: passwordSchema }) },
  ({ param, body }) => resetPassword(param("token"), body.password),
);
