import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { PlaceBoard } from "@/components/assignment/place-board";
import { WorkflowForm } from "@/components/assignment/workflow-form";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Assignments" };

export default async function AssignmentsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/assignments", "assign");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Assignments"
      intro="People pull their next clip from one queue. Here you set how it is filled."
    >
      <WorkflowForm projectId={project.id} />
      <PlaceBoard projectId={project.id} />
    </SitePage>
  );
}
