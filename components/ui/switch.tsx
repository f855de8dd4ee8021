import type { ComponentProps, ReactNode } from "react";

export function Switch({
  label,
  help,
  ...input
}: { label: string; help: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex gap-2.5">
      <input type="checkbox" {...input} className="mt-0.5 size-4 shrink-0" />
      <span className="text-sm font-medium">
        {label}
        <span className="block text-xs font-normal text-muted">{help}</span>
      </span>
    </label>
  );
}
