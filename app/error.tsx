"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { CenteredCard } from "@/components/shell/centered-card";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { checkHealth } from "@/lib/client/api";

const POLL_MS = 2000;

/** A production page is never told why it failed, so it asks whether the server is well. */
export default function ErrorPage({ error: { digest } }: { error: { digest?: string } }): ReactNode {
  const { error, isSuccess, errorUpdateCount } = useQuery({
    queryKey: ["health"],
    queryFn: checkHealth,
    retry: false,
    // With data from the start, the last cause stays on screen while it asks again.
    initialData: null,
    refetchInterval: (query) => query.state.error !== null && POLL_MS,
  });
  const isBack = isSuccess && errorUpdateCount > 0;
  useEffect(() => {
    if (isBack) location.reload();
  }, [isBack]);

  const outlook = error
    ? "This page comes back by itself when the server does."
    : "If this goes on, the server's log has the cause.";
  return (
    <CenteredCard title="This page could not be shown" intro={`Your saved work is safe. ${outlook}`}>
      <div className="flex flex-col items-start gap-4">
        {error && <Notice tone="warn">{error.message}</Notice>}
        <Button variant="primary" onClick={() => location.reload()}>
          Try again
        </Button>
        {digest && !error && <p className="text-sm text-muted">To find it in the log: {digest}</p>}
      </div>
    </CenteredCard>
  );
}
