import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ReleaseList } from "@/components/releases/release-list";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Releases" };

export default async function ReleasesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/releases", "export");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Releases"
      intro="A release is a frozen copy to publish or cite. Its files never change."
    >
      <ReleaseList projectId={project.id} />
    </SitePage>
  );
}
