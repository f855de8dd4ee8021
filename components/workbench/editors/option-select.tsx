import type { ReactNode } from "react";
import type { Option } from "@/lib/protocols/field";

interface Props {
  label: string;
  options: readonly Option[];
  value: string | undefined;
  first?: boolean;
  onChange: (value: string | undefined) => void;
}

export function OptionSelect({ label, options, value, first, onChange }: Props): ReactNode {
  const isStranger = value !== undefined && !options.some((option) => option.id === value);
  return (
    <select
      autoFocus={first}
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value || undefined)}
      className="control w-auto max-w-full py-0.5"
    >
      <option value="">{label}…</option>
      {[...options, ...(isStranger ? [{ id: value, label: value }] : [])].map((option) => (
        <option key={option.id} value={option.id}>
          {option.label}
        </option>
      ))}
    </select>
  );
}
