import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ReleaseList } from "@/components/releases/release-list";
import { SitePage } from "@/components/shell/site-page";
import { ExportCard } from "@/components/study/export-card";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "Releases" };

export default async function ReleasesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/releases", "export");
  const { isAdjudicated } = protocolById(project.protocol).procedure;
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title={isAdjudicated ? "Releases" : "Export and releases"}
      intro="A release is a frozen copy to publish or cite. Its files never change."
    >
      {!isAdjudicated && <ExportCard project={project} />}
      <ReleaseList project={project} />
    </SitePage>
  );
}
