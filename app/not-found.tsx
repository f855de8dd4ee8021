import type { ReactNode } from "react";
import { CenteredCard } from "@/components/shell/centered-card";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <CenteredCard
      title="Nothing here"
      intro="This page does not exist, its project is archived, or your role does not let you see it."
    >
      <ButtonLink href="/" variant="primary">
        Go to your projects
      </ButtonLink>
    </CenteredCard>
  );
}
