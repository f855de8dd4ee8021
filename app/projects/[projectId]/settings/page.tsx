import type { ReactNode } from "react";
import { type ProjectPageProps, requireProject } from "@/app/viewer";
import { ArchiveCard } from "@/components/project/archive";
import { SettingsForm } from "@/components/project/settings-form";
import { SitePage } from "@/components/shell/site-page";
import { VariantCard } from "@/components/variant/variant-card";

export const metadata = { title: "Settings" };

export default async function SettingsPage(props: ProjectPageProps): Promise<ReactNode> {
  const { viewer, project } = await requireProject(props, "/settings", "manage");
  return (
    <SitePage viewer={viewer} project={project} title="Settings">
      <SettingsForm project={project} />
      <VariantCard project={project} />
      {viewer.isAdmin && <ArchiveCard project={project} />}
    </SitePage>
  );
}
