import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import { ApiError } from "@/lib/client/api";
import { ErrorNotice } from "./states";

export interface FormValues {
  text(name: string): string;
  all(name: string): string[];
}

interface FormProps {
  onSubmit: (values: FormValues) => void;
  className?: string;
  children: ReactNode;
}

export function Form({ onSubmit, className, children }: FormProps): ReactNode {
  return (
    <form
      // Were it sent before the page's script has run, a GET would put a password in the address.
      method="post"
      className={clsx("flex flex-col gap-3.5", className)}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        const all = (name: string): string[] =>
          data.getAll(name).filter((value) => typeof value === "string");
        onSubmit({ all, text: (name) => all(name)[0] ?? "" });
      }}
    >
      {children}
    </form>
  );
}

function fieldErrorsOf(error: Error | null | undefined): ApiError["fieldErrors"] {
  return error instanceof ApiError ? error.fieldErrors : [];
}

/** A failure that belongs to none of the named fields, which show their own. */
export function FormError({ error, fields }: { error: Error | null; fields: readonly string[] }): ReactNode {
  const errors = fieldErrorsOf(error);
  const shownAtFields = errors.length > 0 && errors.every(({ field }) => fields.includes(field));
  return <ErrorNotice error={shownAtFields ? null : error} />;
}

interface Labelled {
  name: string;
  label: string;
  hint?: string;
  /** The form's failure; the part about this field is shown under it. */
  error?: Error | null;
}

function LabelledControl({
  name,
  label,
  hint,
  error,
  children,
}: Labelled & {
  children: (
    attributes: Pick<
      ComponentProps<"input">,
      "id" | "name" | "className" | "aria-invalid" | "aria-describedby"
    >,
  ) => ReactNode;
}): ReactNode {
  const id = useId();
  const fault = fieldErrorsOf(error).find(({ field }) => field === name)?.message;
  const note = fault ?? hint;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="text-sm font-medium">
        {label}
      </label>
      {children({
        id,
        name,
        className: "control h-9 aria-invalid:border-bad",
        "aria-invalid": fault !== undefined,
        "aria-describedby": note && `${id}-note`,
      })}
      {note && (
        <p
          id={`${id}-note`}
          role={fault && "alert"}
          className={clsx("text-xs", fault ? "text-bad" : "text-muted")}
        >
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({
  name,
  label,
  hint,
  error,
  ...rest
}: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <LabelledControl {...{ name, label, hint, error }}>
      {(attributes) => <input {...attributes} {...rest} />}
    </LabelledControl>
  );
}

export function SelectField({
  name,
  label,
  hint,
  error,
  ...rest
}: Labelled & ComponentProps<"select">): ReactNode {
  return (
    <LabelledControl {...{ name, label, hint, error }}>
      {(attributes) => <select {...attributes} {...rest} />}
    </LabelledControl>
  );
}

export function TextAreaField({
  name,
  label,
  hint,
  error,
  ...rest
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <LabelledControl {...{ name, label, hint, error }}>
      {(attributes) => (
        <textarea dir="auto" {...attributes} className="control aria-invalid:border-bad" {...rest} />
      )}
    </LabelledControl>
  );
}
