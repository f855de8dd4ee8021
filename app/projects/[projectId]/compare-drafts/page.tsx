import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ComparisonScreen } from "@/components/drafting/comparison-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Compare drafts" };

export default async function CompareDraftsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/compare-drafts", "seeReports");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Compare drafts"
      intro="Which model or prompt leaves people less to rewrite? Both draft the same clips, and each clip offers one of the two at random."
    >
      <ComparisonScreen projectId={project.id} isAdmin={viewer.isAdmin} />
    </SitePage>
  );
}
