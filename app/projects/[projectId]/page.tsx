import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AskedOfYou } from "@/components/diagnostics/asked-of-you";
import { ProjectOverview } from "@/components/project/project-overview";
import { SitePage } from "@/components/shell/site-page";
import { StudyOverviewScreen } from "@/components/study/study-overview";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "Overview" };

const SAMPLE_INTRO =
  "Three fictional scenes. Their drafts are model-labelled, and some are wrong on purpose: see whether you catch them.";
const STUDY_SAMPLE_INTRO =
  "Everything in this sample is made up, and the records that came with it are model-labelled.";

export default async function OverviewPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "", "view");
  const { procedure, about } = protocolById(project.protocol);
  const frame = { viewer, project, title: project.name };
  if (!procedure.isAdjudicated) {
    return (
      <SitePage
        {...frame}
        intro={project.isSample ? STUDY_SAMPLE_INTRO : project.role === "lead" ? about : undefined}
      >
        <StudyOverviewScreen project={project} />
      </SitePage>
    );
  }
  return (
    <SitePage {...frame} intro={project.isSample ? SAMPLE_INTRO : undefined}>
      <ProjectOverview project={project} isAdmin={viewer.isAdmin} />
      <AskedOfYou projectId={project.id} />
    </SitePage>
  );
}
