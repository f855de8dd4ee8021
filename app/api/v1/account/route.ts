import { z } from "zod";
import { endpoint } from "@/app/api/endpoint";
import { nameSchema } from "@/lib/team/accounts";
import { getOwnAccount, rename } from "@/lib/team/own-account";

export const GET = endpoint({ summary: "Say who you are" }, ({ actor }) => getOwnAccount(actor));

export const PATCH = endpoint(
  { summary: "Change your name", body: z.strictObject({ name: nameSchema }) },
  ({ actor, body }) => rename(actor, body.name),
);
