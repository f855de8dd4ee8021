import Link from "next/link";
import type { ReactNode } from "react";
import { findViewer } from "@/app/viewer";
import { JoinButton, NewAccountForm } from "@/components/account/join-forms";
import { CenteredCard } from "@/components/shell/centered-card";
import { ButtonLink } from "@/components/ui/button";
import { describeInvitation } from "@/lib/team/invitations";

export const metadata = { title: "Join" };

export default async function JoinPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const viewer = await findViewer();
  const invitation = await describeInvitation(token);
  if (!invitation) {
    return (
      <CenteredCard
        title="This link no longer works"
        intro="It has been used or revoked, or has run out. Sign in, or ask for a new one."
      >
        <ButtonLink href="/" variant="primary">
          {viewer ? "Go to your projects" : "Sign in"}
        </ButtonLink>
      </CenteredCard>
    );
  }
  if (invitation.kind === "setup") {
    return (
      <CenteredCard
        title="Create the admin account"
        intro="The admin starts projects, sets up models and invites the team."
      >
        <NewAccountForm token={token} />
      </CenteredCard>
    );
  }
  return (
    <CenteredCard
      title={`Join ${invitation.projectName}`}
      intro={`You are invited as ${invitation.role === "lead" ? "a lead" : "an annotator"}.`}
    >
      {viewer ? (
        <JoinButton token={token} name={viewer.name} />
      ) : (
        <>
          <NewAccountForm token={token} />
          <Link href={`/sign-in?next=/join/${token}`} className="link mt-4 block text-center text-sm">
            I have an account
          </Link>
        </>
      )}
    </CenteredCard>
  );
}
