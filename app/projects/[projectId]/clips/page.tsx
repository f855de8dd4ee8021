import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ClipList } from "@/components/project/clip-list";
import { SitePage } from "@/components/shell/site-page";
import { itemStageSchema } from "@/lib/pipeline/overview/stages";

export const metadata = { title: "Clips" };

export default async function ClipsPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/clips", "seeAllItems");
  const stage = itemStageSchema.safeParse(await searchValue(props, "stage")).data;
  return (
    <SitePage viewer={viewer} project={project} title="Clips">
      <ClipList projectId={project.id} isAdmin={viewer.isAdmin} stage={stage} />
    </SitePage>
  );
}
