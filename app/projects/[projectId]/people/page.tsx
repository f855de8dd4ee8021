import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ActivityLog } from "@/components/account/activity-log";
import { Invitations } from "@/components/account/invitations";
import { ErasureSection } from "@/components/participants/lead/erasure";
import { PeopleList } from "@/components/project/people-list";
import { SitePage } from "@/components/shell/site-page";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "People" };

export default async function PeoplePage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/people", "manage");
  return (
    <SitePage viewer={viewer} project={project} title="People">
      <PeopleList projectId={project.id} viewerId={viewer.id} />
      <Invitations projectId={project.id} />
      {!protocolById(project.protocol).procedure.isAdjudicated && <ErasureSection projectId={project.id} />}
      <ActivityLog projectId={project.id} />
    </SitePage>
  );
}
