import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { RateScreen } from "@/components/calibration/rate-screen";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Rate texts" };

export default async function RatePage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/rate", "annotate");
  const intro =
    "How much of the reference's meaning does the answer get right? Wording, language and length do not matter.";
  return (
    <SitePage viewer={viewer} project={project} title="Rate texts" intro={intro}>
      <RateScreen projectId={project.id} />
    </SitePage>
  );
}
