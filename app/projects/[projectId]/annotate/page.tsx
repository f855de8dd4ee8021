import type { ReactNode } from "react";
import { z } from "zod";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { AnnotateScreen } from "@/components/workbench/annotate-screen";

export const metadata = { title: "Annotate" };

export default async function AnnotatePage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/annotate", "annotate");
  const id = async (name: string): Promise<string | undefined> =>
    z.uuid().safeParse(await searchValue(props, name)).data;
  const reviseItemId = await id("revise");
  const toValidation = reviseItemId !== undefined && (await searchValue(props, "back")) !== "work";
  return (
    <AnnotateScreen
      userId={viewer.id}
      project={project}
      reviseItemId={reviseItemId}
      assignmentId={await id("assignment")}
      firstEpisodeId={await id("chain")}
      backPath={`/projects/${project.id}/${toValidation ? `validate?item=${reviseItemId}` : "work"}`}
    />
  );
}
