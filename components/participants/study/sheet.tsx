import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";

/** One screen of a participant's way. It takes the focus, so that a screen reader says where they are. */
export function Sheet({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [title]);

  return (
    // Below 16 px, an iPhone zooms in on a field.
    <div className="card @container mx-auto flex w-full max-w-2xl flex-col gap-4 p-4 text-[16px] leading-6 sm:p-7">
      <h1 ref={heading} tabIndex={-1} className="text-xl font-semibold tracking-tight outline-none">
        {title}
      </h1>
      {children}
    </div>
  );
}

export function SheetActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-2 @md:flex-row">{children}</div>;
}

/** Large enough for a thumb. */
export function BigButton(props: ComponentProps<typeof Button>): ReactNode {
  return <Button {...props} className="h-11! px-5!" />;
}
