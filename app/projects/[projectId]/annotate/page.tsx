import type { ReactNode } from "react";
import { z } from "zod";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { StudyDesk } from "@/components/study/study-desk";
import { AnnotateScreen } from "@/components/workbench/annotate-screen";
import { procedureOf } from "@/lib/pipeline/procedure";

export const metadata = { title: "Annotate" };

export default async function AnnotatePage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/annotate", "annotate");
  const id = async (name: string): Promise<string | undefined> =>
    z.uuid().safeParse(await searchValue(props, name)).data;
  const reviseItemId = await id("revise");
  const { isAdjudicated } = procedureOf(project);
  const back = await searchValue(props, "back");
  const toValidation = isAdjudicated && reviseItemId !== undefined && back !== "work";
  const otherwise = back === "annotate" ? back : "work";
  const sitting = {
    userId: viewer.id,
    project,
    reviseItemId,
    assignmentId: await id("assignment"),
    backPath: `/projects/${project.id}/${toValidation ? `validate?item=${reviseItemId}` : otherwise}`,
  };
  if (!isAdjudicated) return <StudyDesk key={reviseItemId} {...sitting} />;
  return <AnnotateScreen {...sitting} firstEpisodeId={await id("chain")} />;
}
