import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ClipList } from "@/components/clips/clip-list";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Clips" };

export default async function ClipsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/clips", "seeAllItems");
  return (
    <SitePage viewer={viewer} project={project} title="Clips">
      <ClipList projectId={project.id} isAdmin={viewer.isAdmin} />
    </SitePage>
  );
}
