import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { StatisticsReport } from "@/components/statistics/statistics-report";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Statistics" };

export default async function StatisticsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/statistics", "seeReports");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Statistics"
      intro="What is verified so far, label by label."
    >
      <StatisticsReport projectId={project.id} />
    </SitePage>
  );
}
