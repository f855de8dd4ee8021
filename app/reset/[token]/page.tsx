import type { ReactNode } from "react";
import { ResetForm } from "@/components/account/reset-form";
import { CenteredCard } from "@/components/shell/centered-card";
import { ButtonLink } from "@/components/ui/button";
import { describeReset } from "@/lib/team/password-resets";

export const metadata = { title: "Choose a password" };

export default async function ResetPage({
  params,
}: {
  params: Promise<{ token: string }>;
}): Promise<ReactNode> {
  const { token } = await params;
  const owner = await describeReset(token);
  if (!owner) {
    return (
      <CenteredCard
        title="This link no longer works"
        intro="It has been used or replaced, or has run out. Ask an admin for a new one."
      >
        <ButtonLink href="/sign-in" variant="primary">
          Sign in
        </ButtonLink>
      </CenteredCard>
    );
  }
  return (
    <CenteredCard
      title="Choose a password"
      intro="You will be signed in here, and signed out everywhere else. Any API tokens of yours are revoked."
    >
      <ResetForm token={token} email={owner.email} />
    </CenteredCard>
  );
}
