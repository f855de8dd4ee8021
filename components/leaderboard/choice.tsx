import type { ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  options: readonly { key: string; name: string }[];
  onChange: (key: string) => void;
}

export function Choice({ label, value, options, onChange }: Props): ReactNode {
  return (
    <label className="flex min-w-0 items-center gap-2 text-sm">
      {label}
      <select
        className="control w-auto max-w-72"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        {options.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Entries as options. */
export function optionsOf(entries: readonly { id: string; name: string }[]): Props["options"] {
  return entries.map(({ id, name }) => ({ key: id, name }));
}
