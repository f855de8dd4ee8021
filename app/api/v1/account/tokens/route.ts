import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { nameSchema } from "@/lib/team/accounts";
import { createToken, listTokens } from "@/lib/team/tokens";

export const GET = endpoint({ summary: "List your API tokens" }, ({ actor }) => listTokens(actor, actor.id));

export const POST = endpoint(
  { summary: "Create an API token, which is shown this once", body: z.object({ name: nameSchema }) },
  ({ actor, body }) => createToken(actor, actor.id, body.name),
);
