import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { WorkList } from "@/components/project/work-list";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "My work" };

export default async function WorkPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/work", "annotate");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="My work"
      intro="You can reopen a clip until someone else has built on it."
    >
      <WorkList projectId={project.id} />
    </SitePage>
  );
}
