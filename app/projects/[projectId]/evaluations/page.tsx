import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { EvaluationList } from "@/components/evaluation/evaluation-list";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Evaluations" };

export default async function EvaluationsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/evaluations", "seeReports");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Evaluations"
      intro="Each is one model's answers to one benchmark, kept with its prompts, raw replies and ratings."
    >
      <EvaluationList projectId={project.id} isAdmin={viewer.isAdmin} />
    </SitePage>
  );
}
