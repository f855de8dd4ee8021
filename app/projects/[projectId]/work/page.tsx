import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { WorkList } from "@/components/project/work-list";
import { SitePage } from "@/components/shell/site-page";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "My work" };

export default async function WorkPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/work", "annotate");
  const { nouns, procedure } = protocolById(project.protocol);
  const intro = procedure.isAdjudicated
    ? `You can reopen a ${nouns.item} until someone else has built on it.`
    : `You can correct your answers on a ${nouns.item}. The earlier ones count until you submit the change.`;
  return (
    <SitePage viewer={viewer} project={project} title="My work" intro={intro}>
      <WorkList project={project} />
    </SitePage>
  );
}
