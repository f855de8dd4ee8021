import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AnswerScreen } from "@/components/baseline/answer-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Answer questions" };

export default async function AnswerPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/answer", "annotate");
  const intro =
    "Answer from the clip alone, as well as you can. Together, people's answers are the baseline for the models.";
  return (
    <SitePage viewer={viewer} project={project} title="Answer questions" intro={intro}>
      <AnswerScreen projectId={project.id} userId={viewer.id} />
    </SitePage>
  );
}
