import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ActivityLog } from "@/components/account/activity-log";
import { UserList } from "@/components/account/user-list";
import { SitePage } from "@/components/shell/site-page";
import { requireViewer } from "../viewer";

export const metadata = { title: "Accounts" };

export default async function UsersPage(): Promise<ReactNode> {
  const viewer = await requireViewer("/users");
  if (!viewer.isAdmin) notFound();
  return (
    <SitePage
      viewer={viewer}
      title="Accounts"
      intro="To add someone, make an invitation link on a project's People tab."
    >
      <UserList viewerId={viewer.id} />
      <ActivityLog />
    </SitePage>
  );
}
