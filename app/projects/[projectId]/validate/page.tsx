import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ValidateScreen } from "@/components/qa/validate-screen";

export const metadata = { title: "Validate" };

export default async function ValidatePage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { project } = await requireProject(props, "/validate", "validate");
  return <ValidateScreen project={project} firstItem={await searchValue(props, "item")} />;
}
