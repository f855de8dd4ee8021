import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { GuidelinesEditor } from "@/components/guidelines/guidelines-editor";
import { GuidelinesText } from "@/components/guidelines/guidelines-text";
import { SitePage } from "@/components/shell/site-page";
import { protocolById } from "@/lib/protocols/registry";
import { may } from "@/lib/team/access";

export const metadata = { title: "Guidelines" };

const INTROS = {
  video: "Annotators open these with the G key, beside the video.",
  text: "Members open these above the form. Participants do not see them: instruct those in their link’s consent text.",
};

export default async function GuidelinesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/guidelines", "view");
  if (!may(project.role, "manage")) {
    return (
      <SitePage viewer={viewer} project={project} title="Guidelines">
        <div className="card max-w-3xl p-5">
          <GuidelinesText project={project} />
        </div>
      </SitePage>
    );
  }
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
