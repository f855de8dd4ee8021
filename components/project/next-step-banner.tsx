import type { ReactNode } from "react";

interface Props {
  title: string;
  text: string;
  /** Its button. */
  children: ReactNode;
}

export function NextStepBanner({ title, text, children }: Props): ReactNode {
  return (
    <section
      aria-label="Next step"
      className="flex flex-wrap items-center gap-4 rounded-xl bg-accent-soft p-5"
    >
      <div className="min-w-48 flex-1">
        <p className="text-xs font-semibold tracking-wide text-accent uppercase">Next</p>
        <h2 className="mt-0.5 text-lg font-semibold tracking-tight">{title}</h2>
        <p className="text-muted">{text}</p>
      </div>
      {children}
    </section>
  );
}
