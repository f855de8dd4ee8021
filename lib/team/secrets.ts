import { createHash, randomBytes } from "node:crypto";

/** For a link or a token. Only its hash is stored. */
export function newSecret(): string {
  return randomBytes(24).toString("base64url");
}

/** A fast hash is enough here: unlike a password, 192 random bits cannot be guessed. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * 24 * 60 * 60 * 1000);
}
