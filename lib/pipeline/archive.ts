import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, requireAdmin } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";

export interface ArchivedProject {
  id: string;
  name: string;
}

/** Closes a project to everyone, participants too. Nothing in it is changed or removed. */
export async function archiveProject(actor: Actor, projectId: string): Promise<void> {
  await authorize(actor, projectId, "view");
  requireAdmin(actor, "archive a project");
  // A job would go on calling a model where nobody could see or stop it.
  const { count } = await db().project.updateMany({
    where: { id: projectId, runs: { none: { state: "active" } } },
    data: { archivedAt: new Date() },
  });
  if (count === 0)
    throw new ExpectedError("conflict", "A job is running in this project. Pause it, or let it finish.");
  await logActivity(actor, projectId, "archived the project");
}

export async function listArchivedProjects(actor: Actor): Promise<ArchivedProject[]> {
  requireAdmin(actor, "see archived projects");
  return db().project.findMany({
    where: { archivedAt: { not: null } },
    select: { id: true, name: true },
    orderBy: { nameKey: "asc" },
  });
}

export async function reopenProject(actor: Actor, projectId: string): Promise<void> {
  requireAdmin(actor, "reopen a project");
  const { count } = await db().project.updateMany({
    where: { id: projectId, archivedAt: { not: null } },
    data: { archivedAt: null },
  });
  if (count === 0) throw new ExpectedError("not_found", "There is no such project in the archive.");
  await logActivity(actor, projectId, "reopened the project");
}
