import { InvalidArgumentError } from "commander";
import type { z } from "zod";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "@/lib/team/access";
import { findAccount } from "@/lib/team/accounts";
import { dataFolderOf, type DataOptions, hasDatabase, withDataFolder } from "./data-folder";

/** A parser for an argument or an option, with the same rules as the browser's form. */
export function parserOf(schema: z.ZodType<string>): (text: string) => string {
  return (text) => {
    const result = schema.safeParse(text);
    if (!result.success) throw new InvalidArgumentError(result.error.issues[0]?.message ?? "");
    return result.data;
  };
}

/** A mistyped `--data` leaves no new database behind. */
export async function withAccounts(options: DataOptions, work: () => Promise<void>): Promise<void> {
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder))
    throw new ExpectedError("not_found", `${folder} holds no accounts yet. Start Undertone on it first.`);
  await withDataFolder(options, work);
}

export function withAccount(
  options: DataOptions,
  email: string,
  work: (user: Actor) => Promise<void>,
): Promise<void> {
  return withAccounts(options, async () => {
    const user = await findAccount(email);
    if (!user)
      throw new ExpectedError("not_found", `${email} has no account. \`undertone user list\` shows who has.`);
    await work(user);
  });
}
