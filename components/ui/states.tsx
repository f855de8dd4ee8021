import type { UseQueryResult } from "@tanstack/react-query";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ApiError } from "@/lib/client/api";
import { Button, buttonClass } from "./button";
import { Notice } from "./notice";

export function Loading(): ReactNode {
  return (
    <div role="status" className="flex flex-1 items-center justify-center gap-2 p-12 text-muted">
      <LoaderCircle aria-hidden className="size-4 animate-spin" />
      Loading…
    </div>
  );
}

/** In a new tab, so that nothing on this page is lost. */
export function SignInAgain(): ReactNode {
  return (
    <a href="/sign-in" target="_blank" className={buttonClass({ small: true })}>
      Sign in again
    </a>
  );
}

export function ErrorNotice({ error, onRetry }: { error: Error | null; onRetry?: () => unknown }): ReactNode {
  if (!error) return null;
  const actions = (
    <>
      {error instanceof ApiError && error.status === 401 && <SignInAgain />}
      {onRetry && (
        <Button small onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </>
  );
  return (
    <Notice tone="bad" actions={actions}>
      {error.message}
    </Notice>
  );
}

/** A query's data, or what to show until there is any. Data that could not be refreshed stays, under a notice. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (query.isPending) return <Loading />;
  return (
    <>
      <ErrorNotice error={query.error} onRetry={query.refetch} />
      {query.data !== undefined && children(query.data)}
    </>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-1 flex-col items-center justify-center px-6 py-14 text-center">
      <span className="mb-4 flex size-12 items-center justify-center rounded-full bg-accent-soft text-accent">
        <Icon aria-hidden className="size-5" />
      </span>
      <h2 className="text-lg font-semibold tracking-tight">{title}</h2>
      <p className="mt-1 max-w-md text-muted wrap-anywhere">{text}</p>
      {children && <div className="mt-5 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
