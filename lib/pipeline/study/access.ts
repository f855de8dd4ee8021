import type { Project, Role } from "@/lib/platform/database/generated/client";
import { studyOf } from "@/lib/protocols/studies";
import type { Study } from "@/lib/protocols/study";
import { type Actor, authorize, type ProjectAction } from "@/lib/team/access";
import { protocolOf } from "../projects";

/** Refuses a project that is no study. */
export async function authorizeStudy(
  actor: Actor,
  projectId: string,
  action: ProjectAction,
): Promise<{ project: Project; role: Role; study: Study }> {
  const access = await authorize(actor, projectId, action);
  return { ...access, study: studyOf(protocolOf(access.project).protocol) };
}
