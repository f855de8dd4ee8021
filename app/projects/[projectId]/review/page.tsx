import type { ReactNode } from "react";
import { type SearchProps, searchValue } from "@/app/search";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ReviewScreen } from "@/components/review/review-screen";

export const metadata = { title: "Review" };

export default async function ReviewPage(props: ProjectPageProps & SearchProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/review", "review");
  const first = { item: await searchValue(props, "item"), part: await searchValue(props, "episode") };
  return <ReviewScreen project={project} viewerId={viewer.id} first={first} />;
}
