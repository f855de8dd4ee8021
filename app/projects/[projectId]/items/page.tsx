import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { SitePage } from "@/components/shell/site-page";
import { StudyItemList } from "@/components/study/item-list";
import { capitalized } from "@/lib/formats/count";
import { studyItemQuerySchema } from "@/lib/pipeline/study/item-list";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "Items" };

export default async function ItemsPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/items", "seeAllItems");
  const { item } = protocolById(project.protocol).nouns;
  const progress = studyItemQuerySchema.shape.progress.safeParse(await searchValue(props, "progress")).data;
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title={`${capitalized(item)}s`}
      intro={`Once you have opened a ${item}'s page, you are never asked to answer on it yourself.`}
    >
      <StudyItemList project={project} firstProgress={progress} />
    </SitePage>
  );
}
