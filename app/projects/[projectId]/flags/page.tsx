import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AttentionSwitch } from "@/components/flags/attention-switch";
import { FlaggedRecords } from "@/components/flags/flagged-records";
import { SitePage } from "@/components/shell/site-page";
import { procedureOf } from "@/lib/pipeline/procedure";

export const metadata = { title: "Flags" };

export default async function FlagsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/flags", "review");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Flags"
      intro="A flag is a reason to look, not proof. A flagged record counts like any other until you set it aside."
    >
      {procedureOf(project).medium === "text" && <AttentionSwitch projectId={project.id} />}
      <FlaggedRecords project={project} />
    </SitePage>
  );
}
