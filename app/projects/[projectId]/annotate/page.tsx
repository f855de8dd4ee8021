import type { ReactNode } from "react";
import { z } from "zod";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AnnotateScreen } from "@/components/workbench/annotate-screen";

export const metadata = { title: "Annotate" };

export default async function AnnotatePage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/annotate", "annotate");
  return (
    <AnnotateScreen
      userId={viewer.id}
      project={project}
      reviseItemId={z.uuid().safeParse(await searchValue(props, "revise")).data}
      firstEpisodeId={await searchValue(props, "chain")}
    />
  );
}
