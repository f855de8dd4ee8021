import { type ComponentProps, type ReactNode, useId } from "react";

type Props = Omit<ComponentProps<"input">, "onChange"> & {
  label: string;
  /** Shows the label above the box. Otherwise only screen readers have it. */
  captioned?: boolean;
  fault: string | undefined;
  onChange: (text: string) => void;
};

/** A box whose fault is worked out while it is typed in. */
export function NameInput({ label, captioned, fault, onChange, ...input }: Props): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <label htmlFor={id} className={captioned ? "text-sm font-medium" : "sr-only"}>
        {label}
      </label>
      <input
        id={id}
        dir="auto"
        autoComplete="off"
        {...input}
        aria-invalid={fault !== undefined}
        aria-describedby={fault && `${id}-fault`}
        onChange={(event) => onChange(event.target.value)}
        className="control h-8 aria-invalid:border-bad"
      />
      {fault && (
        <p id={`${id}-fault`} role="alert" className="text-xs text-bad wrap-anywhere">
          {fault}
        </p>
      )}
    </div>
  );
}
