import type { Command } from "commander";
import { requireProjectByName } from "@/lib/pipeline/projects";
import { OPERATOR } from "@/lib/team/access";
import { emailSchema, nameSchema } from "@/lib/team/accounts";
import { createResetLink, type ResetLink } from "@/lib/team/password-resets";
import { addUser, changeUser, listUsers, type UserChange, type UserView } from "@/lib/team/users";
import { parserOf, withAccount, withAccounts } from "../account";
import { dataOption, type DataOptions } from "../data-folder";
import { printNote, printResult, writeData } from "../output";
import { projectOption } from "../project";

interface AddOptions extends DataOptions {
  name: string;
  admin?: boolean;
  project?: string;
  lead?: boolean;
}

const CHANGES: Record<string, { description: string; change: UserChange; outcome: string }> = {
  deactivate: {
    description: "end someone's access at once; their work stays",
    change: { isActive: false },
    outcome: "is deactivated",
  },
  reactivate: { description: "let someone sign in again", change: { isActive: true }, outcome: "is active" },
  promote: { description: "make someone an admin", change: { isAdmin: true }, outcome: "is an admin" },
  demote: {
    description: "take away someone's admin rights",
    change: { isAdmin: false },
    outcome: "is not an admin",
  },
};

function lineOf({ email, name, isAdmin, isActive, projects }: UserView): string {
  const roles = projects.map((project) => `${project.role} in ${project.name}`);
  const notes = [!isActive && "deactivated", isAdmin && "admin", ...roles].filter(Boolean);
  return [email, name, notes.join(", ")].join("\t");
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const users = await listUsers(OPERATOR);
  if (json) await writeData(`${JSON.stringify(users)}\n`);
  else if (users.length === 0) printNote("There are no accounts yet.");
  else for (const user of users) printResult(lineOf(user));
}

/** Only the path: behind a proxy, nothing here knows the site's address. */
function printLink(name: string, { path, validDays }: ResetLink): void {
  printResult(path);
  printNote(
    `Put the site's address before this, and send it to ${name} to choose a password. ` +
      `It works once, within ${validDays} days.`,
  );
}

async function add(email: string, { name, admin = false, project, lead }: AddOptions): Promise<void> {
  const projectId = project && (await requireProjectByName(OPERATOR, project)).id;
  const membership = projectId ? ({ projectId, role: lead ? "lead" : "annotator" } as const) : undefined;
  printLink(name, await addUser(OPERATOR, { name, email, isAdmin: admin }, membership));
}

export function register(program: Command): void {
  const user = program.command("user").description("list, add and manage accounts");
  const onAccount = (name: string, description: string): Command =>
    user
      .command(name)
      .description(description)
      .argument("<email>", "what they sign in with", parserOf(emailSchema));

  user
    .command("list")
    .description("list every account")
    .option("--json", "print one JSON array")
    .action((options: DataOptions & { json?: boolean }) => withAccounts(options, () => list(options)));

  onAccount("add", "add an account, and print a link on which its owner chooses a password")
    .requiredOption("--name <name>", "what the team calls them", parserOf(nameSchema))
    .option("--admin", "make them an admin")
    .addOption(projectOption("put them in this project, as an annotator").makeOptionMandatory(false))
    .option("--lead", "with --project: as a lead")
    .action((email: string, options: AddOptions, command: Command) => {
      if (options.lead && !options.project) command.error("error: --lead needs --project");
      return withAccounts(options, () => add(email, options));
    });

  onAccount("reset", "print a one-time link that sets a new password").action(
    (email: string, options: DataOptions) =>
      withAccount(options, email, async ({ id, name }) =>
        printLink(name, await createResetLink(OPERATOR, id)),
      ),
  );

  for (const [verb, { description, change, outcome }] of Object.entries(CHANGES)) {
    onAccount(verb, description).action((email: string, options: DataOptions) =>
      withAccount(options, email, async ({ id, name }) => {
        await changeUser(OPERATOR, id, change);
        printResult(`${name} ${outcome}.`);
      }),
    );
  }
  for (const command of user.commands) command.addOption(dataOption());
}
