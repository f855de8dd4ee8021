import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ImportForm } from "@/components/intake/import-form";
import { SitePage } from "@/components/shell/site-page";
import { StudyImportForm } from "@/components/study/study-import-form";
import { protocolById } from "@/lib/protocols/registry";
import { studyOf } from "@/lib/protocols/studies";

export const metadata = { title: "Import" };

export default async function ImportPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/import", "import");
  const protocol = protocolById(project.protocol);
  const { isAdjudicated } = protocol.procedure;
  const first = isAdjudicated
    ? "You see what pairs with what before anything is sent."
    : "You see what was found before anything is stored.";
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Import"
      intro={`${first} Importing the same files again adds nothing twice.`}
    >
      {isAdjudicated ? (
        <ImportForm projectId={project.id} />
      ) : (
        <StudyImportForm project={project} takes={studyOf(protocol).takes} />
      )}
    </SitePage>
  );
}
