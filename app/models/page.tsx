import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ModelList } from "@/components/models/model-list";
import { SitePage } from "@/components/shell/site-page";
import { requireViewer } from "../viewer";

export const metadata = { title: "Models" };

export default async function ModelsPage(): Promise<ReactNode> {
  const viewer = await requireViewer("/models");
  if (!viewer.isAdmin) notFound();
  return (
    <SitePage
      viewer={viewer}
      title="Models"
      intro="Every project's leads can screen, draft, evaluate and judge with these. A project's clips and texts go to a model only when a lead uses it."
    >
      <ModelList />
    </SitePage>
  );
}
