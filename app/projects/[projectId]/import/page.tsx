import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ImportForm } from "@/components/intake/import-form";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Import" };

export default async function ImportPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/import", "import");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Import"
      intro="You see what pairs with what before anything is sent. Importing the same files again adds nothing twice."
    >
      <ImportForm projectId={project.id} />
    </SitePage>
  );
}
