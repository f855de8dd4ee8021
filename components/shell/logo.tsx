import Link from "next/link";
import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <Link
      href="/"
      className="flex shrink-0 items-center gap-2 rounded text-[15px] font-semibold tracking-tight"
    >
      <span aria-hidden className="size-5 bg-[url(/icon.svg)] bg-contain" />
      Undertone
    </Link>
  );
}
