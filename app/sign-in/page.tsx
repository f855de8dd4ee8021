import type { ReactNode } from "react";
import { SignInForm } from "@/components/account/sign-in-form";
import { CenteredCard } from "@/components/shell/centered-card";
import { hasAdmin } from "@/lib/team/accounts";
import { type SearchProps, searchValue } from "../search";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: SearchProps): Promise<ReactNode> {
  const next = (await searchValue(props, "next")) ?? "/";
  if (!(await hasAdmin())) {
    return (
      <CenteredCard
        title="There is no account yet"
        intro="Open the one-time link that was printed in the terminal where Undertone started. Starting it again prints a new one."
      />
    );
  }
  return (
    <CenteredCard title="Sign in">
      <SignInForm next={next} />
    </CenteredCard>
  );
}
