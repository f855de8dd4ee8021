import type { ReactNode } from "react";

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd
      aria-hidden
      className="rounded border border-current/30 px-1 font-sans text-[10.5px] leading-4 font-medium not-italic"
    >
      {children}
    </kbd>
  );
}
