import { endpoint } from "@/app/api/endpoint";
import { changePassword, passwordChangeSchema } from "@/lib/team/own-account";
import { sessionIdIn } from "@/lib/team/sessions";

export const PUT = endpoint(
  { summary: "Change your password, and end your other sign-ins", body: passwordChangeSchema },
  async ({ actor, body, request }) => changePassword(actor, body, await sessionIdIn(request.cookies)),
);
