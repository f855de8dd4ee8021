import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AskedOfYou } from "@/components/diagnostics/asked-of-you";
import { ProjectOverview } from "@/components/project/project-overview";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Overview" };

const SAMPLE_INTRO =
  "Three fictional scenes. Their drafts are model-labelled, and some are wrong on purpose: see whether you catch them.";

export default async function OverviewPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "", "view");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title={project.name}
      intro={project.isSample ? SAMPLE_INTRO : undefined}
    >
      <ProjectOverview project={project} isAdmin={viewer.isAdmin} />
      <AskedOfYou projectId={project.id} />
    </SitePage>
  );
}
