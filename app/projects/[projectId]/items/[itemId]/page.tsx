import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { requireProject } from "@/app/viewer";
import { SitePage } from "@/components/shell/site-page";
import { StudyItemScreen } from "@/components/study/item-screen";
import { capitalized } from "@/lib/formats/count";
import { protocolById } from "@/lib/protocols/registry";

export const metadata = { title: "Item" };

interface Props {
  params: Promise<{ projectId: string; itemId: string }>;
}

export default async function ItemPage(props: Props): Promise<ReactNode> {
  const itemId = z.uuid().safeParse((await props.params).itemId).data ?? notFound();
  const { viewer, project } = await requireProject(props, `/items/${itemId}`, "seeAllItems");
  return (
    <SitePage
      viewer={viewer}
      project={project}
      title={capitalized(protocolById(project.protocol).nouns.item)}
    >
      <StudyItemScreen project={project} itemId={itemId} />
    </SitePage>
  );
}
