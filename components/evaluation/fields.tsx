import type { ReactNode } from "react";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { SelectField, TextField } from "../ui/form";
import type { BenchmarkOption } from "./use-benchmarks";

interface Props {
  name: string;
  label: string;
  hint?: string;
  /** Undefined while nothing is chosen or typed. */
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

export function OptionField({
  options,
  value,
  onChange,
  ...rest
}: Props & { options: Record<string, string> }): ReactNode {
  return (
    <SelectField {...rest} value={value ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
      {Object.entries(options).map(([key, words]) => (
        <option key={key} value={key}>
          {words}
        </option>
      ))}
    </SelectField>
  );
}

/** `none` is the wording of choosing no model, where that is allowed. */
export function ModelField({
  models,
  none,
  ...rest
}: Props & { models: ModelChoice[]; none?: string }): ReactNode {
  const options = Object.fromEntries(models.map(({ id, name }) => [id, name]));
  return <OptionField {...rest} options={none ? { "": none, ...options } : options} />;
}

export function BenchmarkField({
  benchmarks,
  ...rest
}: Pick<Props, "value" | "onChange"> & { benchmarks: BenchmarkOption[] }): ReactNode {
  const options = Object.fromEntries(benchmarks.map(({ label }, place) => [place, label]));
  return <OptionField {...rest} name="benchmark" label="Benchmark" options={options} />;
}

export function CountField({ value, onChange, ...rest }: Props): ReactNode {
  return (
    <TextField
      {...rest}
      inputMode="numeric"
      pattern="[1-9][0-9]*"
      title="A whole number, 1 or more."
      maxLength={6}
      autoComplete="off"
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value.trim() || undefined)}
    />
  );
}

export function countIn(text: string | undefined): number | undefined {
  return /^[1-9]\d*$/.test(text ?? "") ? Number(text) : undefined;
}
