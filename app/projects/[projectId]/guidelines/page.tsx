import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { GuidelinesEditor } from "@/components/guidelines/guidelines-editor";
import { SitePage } from "@/components/shell/site-page";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "Guidelines" };

const INTROS = {
  video: "Annotators open these with the G key, beside the video.",
  text: "Members open these above the form. Participants do not see them: instruct those in their link’s consent text.",
};

export default async function GuidelinesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/guidelines", "manage");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Guidelines"
      intro={INTROS[protocolById(project.protocol).procedure.medium]}
    >
      <GuidelinesEditor projectId={project.id} userId={viewer.id} />
    </SitePage>
  );
}
