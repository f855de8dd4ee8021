import { openEndpoint } from "@/app/api/endpoint";
import { newAccountSchema } from "@/lib/team/accounts";
import { joinWithNewAccount } from "@/lib/team/invitations";

export const POST = openEndpoint(
  { summary: "Create an account with a one-time link", body: newAccountSchema },
  ({ param, body }) => joinWithNewAccount(param("token"), body),
);
