import { hash, verify } from "@node-rs/argon2";
import { z } from "zod";
import { db, Prisma, type Transaction } from "@/lib/platform/database/client";
import type { User } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { storableText } from "@/lib/protocols/value";

const MIN_PASSWORD_LENGTH = 10;

/** A model that labelled answers, and a guest in a study, are their authors but have no account. */
export const PERSON = { isModel: false, isGuest: false } satisfies Prisma.UserWhereInput;

/** Those who can get in. */
export const ACTIVE = { ...PERSON, archivedAt: null } satisfies Prisma.UserWhereInput;

/** The same in SQL, of the row named `person`. */
export const IS_ACTIVE = Prisma.sql`NOT person."isModel" AND NOT person."isGuest" AND person."archivedAt" IS NULL`;

export function emailKey(email: string): string {
  return storableText(email).trim().toLowerCase();
}

export const nameSchema = textSchema(100);

export const emailSchema = z
  .string()
  .max(254)
  .overwrite(emailKey)
  .regex(/^[^\s@]+@[^\s@]+$/, "This is not an email address.");

export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(1000);

export const newAccountSchema = z.object({ name: nameSchema, email: emailSchema, password: passwordSchema });

export type NewAccount = z.infer<typeof newAccountSchema>;

export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize("NFKC"));
}

export async function isPasswordOf(user: User | null, password: string): Promise<boolean> {
  if (user?.passwordHash) return verify(user.passwordHash, password.normalize("NFKC"));
  // The same work as for a known address, so that the time taken does not tell who has an account.
  await hashPassword(password);
  return false;
}

/** Ends the person's sign-ins, but for `keptSessionId`, and their reset link. */
export async function replacePassword(
  tx: Transaction,
  userId: string,
  passwordHash: string,
  keptSessionId?: string,
): Promise<User> {
  const user = await tx.user.update({ where: { id: userId }, data: { passwordHash } });
  await tx.session.deleteMany({ where: { userId, id: { not: keptSessionId } } });
  await tx.passwordReset.deleteMany({ where: { userId } });
  return user;
}

export function findAccount(email: string): Promise<User | null> {
  return db().user.findFirst({ where: { ...PERSON, email: emailKey(email) } });
}

export async function requireAccount(id: string, client: Transaction = db()): Promise<User> {
  const user = await client.user.findFirst({ where: { ...PERSON, id } });
  if (!user) throw new ExpectedError("not_found", "There is no such account.");
  return user;
}

export async function requireActiveAccount(id: string): Promise<User> {
  const user = await requireAccount(id);
  if (user.archivedAt)
    throw new ExpectedError("conflict", `${user.name} is deactivated. Reactivate them first.`);
  return user;
}

export async function hasAdmin(client: Transaction = db()): Promise<boolean> {
  return (await client.user.count({ where: { ...ACTIVE, isAdmin: true } })) > 0;
}
