import type { ReactNode } from "react";
import { NameForm, PasswordForm } from "@/components/account/account-forms";
import { TokenList } from "@/components/account/token-list";
import { SitePage } from "@/components/shell/site-page";
import { getOwnAccount } from "@/lib/team/own-account";
import { requireViewer } from "../viewer";

export const metadata = { title: "Your account" };

export default async function AccountPage(): Promise<ReactNode> {
  const viewer = await requireViewer("/account");
  const { name, email } = await getOwnAccount(viewer);
  return (
    <SitePage viewer={viewer} title="Your account" intro={`You sign in as ${email}.`}>
      <div className="grid gap-5 md:grid-cols-2">
        <NameForm name={name} />
        <PasswordForm email={email} />
      </div>
      <TokenList />
    </SitePage>
  );
}
