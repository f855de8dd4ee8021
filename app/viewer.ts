import { cookies } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { hasPage } from "@/components/shell/project-pages";
import { getProject, type ProjectView } from "@/lib/pipeline/projects";
import { isExpectedError } from "@/lib/platform/errors";
import { noteUser } from "@/lib/platform/log";
import { storableText } from "@/lib/protocols/value";
import { type Actor, may, type ProjectAction } from "@/lib/team/access";
import { actorOfRequest } from "@/lib/team/sessions";

export interface ProjectPageProps {
  params: Promise<{ projectId: string }>;
}

export const findViewer = cache(async (): Promise<Actor | undefined> => {
  const viewer = await actorOfRequest({ cookies: await cookies() });
  if (viewer) noteUser(viewer.id);
  return viewer;
});

/** Whoever is looking at a page. Someone signed out comes back to `path` once they have signed in. */
export async function requireViewer(path: string): Promise<Actor> {
  const viewer = await findViewer();
  if (!viewer) redirect(path === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(path)}`);
  return viewer;
}

export async function requireProject(
  { params }: ProjectPageProps,
  page: string,
  action: ProjectAction,
): Promise<{ viewer: Actor; project: ProjectView }> {
  const { projectId } = await params;
  const viewer = await requireViewer(`/projects/${projectId}${page}`);
  const project = await getProject(viewer, storableText(projectId)).catch((error: unknown) => {
    if (isExpectedError(error) && error.code === "not_found") notFound();
    throw error;
  });
  if (!may(project.role, action) || !hasPage(project, page)) notFound();
  return { viewer, project };
}
