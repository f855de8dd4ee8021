import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ParticipantsScreen } from "@/components/participants/lead/participants-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Participants" };

export default async function ParticipantsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/participants", "manage");
  return (
    <SitePage viewer={viewer} project={project} title="Participants">
      <ParticipantsScreen project={project} />
    </SitePage>
  );
}
