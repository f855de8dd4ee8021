import type { ReactNode } from "react";
import { Logo } from "./logo";

interface Props {
  title: string;
  intro?: ReactNode;
  children?: ReactNode;
}

export function CenteredCard({ title, intro, children }: Props): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col items-center justify-center gap-6 p-4 pb-24">
      <Logo />
      <div className="card w-full p-7 shadow-sm">
        <h1 className="user-text text-xl font-semibold tracking-tight">{title}</h1>
        {intro && <p className="mt-1.5 text-muted">{intro}</p>}
        {children && <div className="mt-5">{children}</div>}
      </div>
    </main>
  );
}
