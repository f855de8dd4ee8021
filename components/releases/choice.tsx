import type { ReactNode } from "react";

interface Props {
  label: string;
  help: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Choice({ label, help, checked, onChange }: Props): ReactNode {
  return (
    <label className="flex gap-2.5 text-sm font-medium">
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
        className="mt-0.5 size-4 shrink-0"
      />
      <span>
        {label}
        <span className="block text-xs font-normal text-muted">{help}</span>
      </span>
    </label>
  );
}
