import type { ReactNode } from "react";
import { TeamAccess } from "@/components/account/team-access";
import { SitePage } from "@/components/shell/site-page";
import { requireViewer } from "../viewer";

export const metadata = { title: "Let the team in" };

export default async function TeamAccessPage(): Promise<ReactNode> {
  return (
    <SitePage
      viewer={await requireViewer("/team-access")}
      title="Let the team in"
      intro="People need an address that reaches this site, and an invitation from a project’s People tab. Choose one of three ways."
    >
      <TeamAccess />
    </SitePage>
  );
}
