"use client";

import type { ReactNode } from "react";
import { CenteredCard } from "@/components/shell/centered-card";
import { Button } from "@/components/ui/button";

export default function ErrorPage(): ReactNode {
  return (
    <CenteredCard
      title="This page could not be shown"
      intro="Your saved work is safe. The server or its database may be restarting; if this goes on, its log has the cause."
    >
      <Button variant="primary" onClick={() => location.reload()}>
        Try again
      </Button>
    </CenteredCard>
  );
}
