import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { PromptsScreen } from "@/components/drafting/prompts-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Prompts" };

export default async function PromptsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/prompts", "draft");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Prompts"
      intro="What the drafting model is told. Reword or translate any of it. A change holds from the next run on, and each draft records its version."
    >
      <PromptsScreen projectId={project.id} userId={viewer.id} />
    </SitePage>
  );
}
