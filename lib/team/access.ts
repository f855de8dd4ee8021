import { db, Prisma } from "@/lib/platform/database/client";
import type { Project, Role } from "@/lib/platform/database/generated/client";
import { type AsJson, prepared, withDates } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";

/** Who is acting. Every pipeline function takes one and checks it here. */
export interface Actor {
  id: string;
  name: string;
  isAdmin: boolean;
  /** Set for a participant, who is in no project: the one assignment that they are let into. */
  onlyAssignment?: string;
}

/** Whoever runs a command can read the data folder, and so has an admin's rights. They have no account. */
export const OPERATOR: Actor = { id: "operator", name: "Command line", isAdmin: true };

/** What a record keeps of who acted: null for the command line. */
export function accountIdOf(actor: Actor): string | null {
  return actor.id === OPERATOR.id ? null : actor.id;
}

/** The one table of who may do what in a project. An admin is a lead of every project. */
const PROJECT_ACTIONS = {
  view: { roles: ["annotator", "lead"], words: "see this project" },
  annotate: { roles: ["annotator", "lead"], words: "annotate" },
  validate: { roles: ["annotator", "lead"], words: "validate QA pairs" },
  seeAllItems: { roles: ["lead"], words: "see every clip" },
  reviseOthers: { roles: ["lead"], words: "change chains that someone else verified" },
  assign: { roles: ["lead"], words: "assign clips" },
  review: { roles: ["lead"], words: "review" },
  seeReports: { roles: ["lead"], words: "see the reports" },
  import: { roles: ["lead"], words: "import" },
  draft: { roles: ["lead"], words: "draft or open clips" },
  export: { roles: ["lead"], words: "export" },
  manage: { roles: ["lead"], words: "manage people and settings" },
} as const satisfies Record<string, { roles: readonly Role[]; words: string }>;

export type ProjectAction = keyof typeof PROJECT_ACTIONS;

export function may(role: Role, action: ProjectAction): boolean {
  const roles: readonly Role[] = PROJECT_ACTIONS[action].roles;
  return roles.includes(role);
}

/** `words` end the sentence "Only an admin can …". */
export function requireAdmin(actor: Actor, words: string): void {
  if (!actor.isAdmin) throw new ExpectedError("forbidden", `Only an admin can ${words}.`);
}

/** What `admit` goes by. */
export interface Standing {
  project: AsJson<Project>;
  membership: Role | null;
}

/** The columns of a `Standing`, of the row named `project`. */
export function standingOf(actor: Actor): Prisma.Sql {
  return Prisma.sql`to_json(project) AS project,
    (SELECT role::text FROM "Membership" WHERE "projectId" = project.id AND "userId" = ${actor.id}) AS membership`;
}

/** An outsider cannot tell a project from none. */
export function admit(
  actor: Actor,
  found: Standing | undefined,
  action: ProjectAction,
): { project: Project; role: Role } {
  const role = actor.isAdmin ? "lead" : found?.membership;
  if (!found || found.project.archivedAt !== null || !role)
    throw new ExpectedError("not_found", "There is no such project, or you are not in it.");
  if (!may(role, action)) {
    throw new ExpectedError("forbidden", `Only a lead can ${PROJECT_ACTIONS[action].words}.`);
  }
  return { project: withDates(found.project), role };
}

/** Call it before a transaction, not inside one. */
export async function authorize(
  actor: Actor,
  projectId: string,
  action: ProjectAction,
): Promise<{ project: Project; role: Role }> {
  const [found] = await prepared<Standing>(
    db(),
    Prisma.sql`SELECT ${standingOf(actor)} FROM "Project" project WHERE id = ${projectId}`,
  );
  return admit(actor, found, action);
}
