import clsx from "clsx";
import type { ReactNode } from "react";
import type { Form, Person, Values } from "@/lib/protocols/field";
import { StageCards } from "./stage-cards";
import { ValueView } from "./value-view";

interface Props {
  form: Form;
  values: Values;
  roster: readonly Person[];
  /** The keys of the fields to light. */
  lit: readonly string[];
}

/** Verified values, to be read. */
export function ChainView({ form, values, roster, lit }: Props): ReactNode {
  return (
    <StageCards
      form={form}
      narrow
      only={({ key }) => values[key] !== undefined}
      row={(field) => (
        <div
          key={field.key}
          className={clsx("flex gap-2 px-2 py-0.5", lit.includes(field.key) && "bg-accent-soft")}
        >
          <span
            className={clsx(
              "w-24 shrink-0",
              lit.includes(field.key) ? "font-medium text-accent" : "text-muted",
            )}
          >
            {field.label}
          </span>
          <ValueView field={field} value={values[field.key] ?? ""} roster={roster} />
        </div>
      )}
    />
  );
}
