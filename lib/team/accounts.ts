import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import { storableText, textSchema } from "@/lib/protocols/value";

const MIN_PASSWORD_LENGTH = 10;

function emailKey(email: string): string {
  return storableText(email).trim().toLowerCase();
}

export const newAccountSchema = z.object({
  name: textSchema(100),
  email: z
    .string()
    .max(254)
    .overwrite(emailKey)
    .regex(/^[^\s@]+@[^\s@]+$/, "This is not an email address."),
  password: z.string().min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`).max(1000),
});

export type NewAccount = z.infer<typeof newAccountSchema>;

export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

/** The user's id, where the password is theirs. */
export async function checkPassword(email: string, password: string): Promise<string | undefined> {
  const user = await db().user.findFirst({ where: { email: emailKey(email), archivedAt: null } });
  if (!user) {
    // The same work as for a known address, so that the time taken does not tell who has an account.
    await hashPassword(password);
    return undefined;
  }
  return (await verify(user.passwordHash, password.normalize("NFKC"))) ? user.id : undefined;
}

export async function hasAdmin(): Promise<boolean> {
  return (await db().user.count({ where: { isAdmin: true, archivedAt: null } })) > 0;
}
