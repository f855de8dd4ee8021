import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { InquiriesScreen } from "@/components/inquiry/inquiries-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Model runs" };

const INTRO = "Put this study's questions to a model. Its answers are kept apart from people's.";

export default async function InquiriesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/inquiries", "seeReports");
  return (
    <SitePage viewer={viewer} project={project} title="Model runs" intro={INTRO}>
      <InquiriesScreen project={project} isAdmin={viewer.isAdmin} />
    </SitePage>
  );
}
