import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  intro?: ReactNode;
  children: ReactNode;
}

/** A titled card on a page. */
export function Section({ title, intro, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card flex min-w-0 flex-col gap-3 p-5">
      <div>
        <h2 id={id} className="font-semibold">
          {title}
        </h2>
        {intro && <p className="max-w-3xl text-sm text-muted">{intro}</p>}
      </div>
      {children}
    </section>
  );
}
