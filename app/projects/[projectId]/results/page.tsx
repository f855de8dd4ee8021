import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { SitePage } from "@/components/shell/site-page";
import { StudyResults } from "@/components/study/study-results";

export const metadata = { title: "Results" };

export default async function ResultsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/results", "seeReports");
  return (
    <SitePage viewer={viewer} project={project} title="Results">
      <StudyResults project={project} />
    </SitePage>
  );
}
