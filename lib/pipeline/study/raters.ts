import { randomBytes, randomUUID } from "node:crypto";
import type { Transaction } from "@/lib/platform/database/client";

/** Says nothing of who someone is, or of when they came. */
export function newRaterKey(): string {
  return `r-${randomBytes(6).toString("hex")}`;
}

/** Gives someone their id in a study's files, unless they have one. */
export async function enrolRater(tx: Transaction, projectId: string, userId: string): Promise<void> {
  await tx.rater.createMany({ data: { projectId, userId, key: newRaterKey() }, skipDuplicates: true });
}

/** Adds raters who have no account, and returns their user ids by key. */
export async function addGuests(
  tx: Transaction,
  projectId: string,
  guests: readonly { key: string; isModel?: boolean }[],
): Promise<Map<string, string>> {
  const people = guests.map((guest) => ({ ...guest, id: randomUUID() }));
  await tx.user.createMany({
    // The address is none that anyone could sign in with.
    data: people.map(({ id, key, isModel }) => ({
      id,
      email: id,
      name: key,
      passwordHash: "",
      isGuest: true,
      isModel,
    })),
  });
  await tx.rater.createMany({ data: people.map(({ id, key }) => ({ projectId, userId: id, key })) });
  return new Map(people.map(({ key, id }) => [key, id]));
}
