import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { PolishScreen } from "@/components/polish/polish-screen";

export const metadata = { title: "Polish" };

export default async function PolishPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/polish", "review");
  return <PolishScreen project={project} isAdmin={viewer.isAdmin} />;
}
