import type { Command } from "commander";
import { OPERATOR } from "@/lib/team/access";
import { emailSchema, nameSchema } from "@/lib/team/accounts";
import { createToken, listTokens, revokeToken, type TokenView } from "@/lib/team/tokens";
import { parserOf, withAccount } from "../account";
import { dataOption, type DataOptions } from "../data-folder";
import { printNote, printResult, writeData } from "../output";

function lineOf({ id, name, ending, lastUsedAt }: TokenView): string {
  return [id, name, `…${ending}`, lastUsedAt ? `last used ${lastUsedAt}` : "never used"].join("\t");
}

export function register(program: Command): void {
  const token = program.command("token").description("create, list and revoke personal API tokens");
  const onAccount = (name: string, description: string): Command =>
    token
      .command(name)
      .description(description)
      .argument("<email>", "the token's owner", parserOf(emailSchema));

  onAccount("create", "print a new token, which has its owner's rights")
    .requiredOption("--name <name>", "what it is for", parserOf(nameSchema))
    .action((email: string, options: DataOptions & { name: string }) =>
      withAccount(options, email, async ({ id }) => {
        printResult((await createToken(OPERATOR, id, options.name)).token);
        printNote("It is never shown again. Send it as `Authorization: Bearer TOKEN`.");
      }),
    );

  onAccount("list", "list someone's tokens")
    .option("--json", "print one JSON array")
    .action((email: string, options: DataOptions & { json?: boolean }) =>
      withAccount(options, email, async ({ id, name }) => {
        const tokens = await listTokens(OPERATOR, id);
        if (options.json) await writeData(`${JSON.stringify(tokens)}\n`);
        else if (tokens.length === 0) printNote(`${name} has no tokens.`);
        else for (const each of tokens) printResult(lineOf(each));
      }),
    );

  onAccount("revoke", "make a token stop working")
    .argument("<id>", "as `undertone token list` prints it")
    .action((email: string, tokenId: string, options: DataOptions) =>
      withAccount(options, email, async ({ id }) => {
        await revokeToken(OPERATOR, id, tokenId);
        printResult("The token is revoked.");
      }),
    );
  for (const command of token.commands) command.addOption(dataOption());
}
