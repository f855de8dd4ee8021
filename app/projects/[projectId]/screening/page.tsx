import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ScreeningScreen } from "@/components/screening/screening-screen";
import { SitePage } from "@/components/shell/site-page";
import { viewSchema } from "@/lib/pipeline/screening/grid";

export const metadata = { title: "Screening" };

const INTRO =
  "A clip that is screened out is not drafted or given to annotators. It can always be brought back.";

export default async function ScreeningPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/screening", "draft");
  const view = viewSchema.safeParse(await searchValue(props, "view")).data ?? "all";
  return (
    <SitePage viewer={viewer} project={project} title="Screening" intro={INTRO}>
      <ScreeningScreen projectId={project.id} isAdmin={viewer.isAdmin} view={view} />
    </SitePage>
  );
}
