import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { GuidelinesEditor } from "@/components/guidelines/guidelines-editor";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Guidelines" };

export default async function GuidelinesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/guidelines", "manage");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Guidelines"
      intro="Annotators open these with the G key, beside the clip."
    >
      <GuidelinesEditor projectId={project.id} userId={viewer.id} />
    </SitePage>
  );
}
