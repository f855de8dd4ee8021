import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { QualityScreen } from "@/components/quality/quality-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Quality" };

export default async function QualityPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/quality", "seeReports");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Quality"
      intro="Are people checking the drafts? From their answers as they stood before review."
    >
      <QualityScreen projectId={project.id} />
    </SitePage>
  );
}
