import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { SitePage } from "@/components/shell/site-page";
import { VariantScreen } from "@/components/variant/variant-screen";
import { protocolById } from "@/lib/protocols/registry";
import { canBeVaried } from "@/lib/protocols/variant/faults";

export const metadata = { title: "Fields and labels" };

export default async function VariantPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/variant", "manage");
  if (!canBeVaried(protocolById(project.protocol))) notFound();
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Fields and labels"
      intro="Make the form your own. No answer is lost, and releases that are frozen stay as they are."
    >
      <VariantScreen project={project} userId={viewer.id} />
    </SitePage>
  );
}
