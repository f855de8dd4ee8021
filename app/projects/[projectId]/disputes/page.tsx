import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ReviewQueue } from "@/components/review/review-queue";
import { SitePage } from "@/components/shell/site-page";

export const metadata = { title: "Review" };

export default async function DisputesPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/disputes", "review");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title="Review"
      intro="A chain on which everyone agrees is verified by itself. The rest wait here."
    >
      <ReviewQueue projectId={project.id} />
    </SitePage>
  );
}
