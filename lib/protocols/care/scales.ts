import { type Field, fieldsOf, type Form, type Option } from "../field";

export type Scale = Extract<Field, { kind: "choice" }>;

/** With fewer steps or fewer scales, an honest rater could well give one answer throughout. */
const LEAST_STEPS = 4;
const LEAST_SCALES = 8;

/** A step's own number, so that 0 on a scale from 0 to 6 is shown and keyed as 0. Any other option goes by its place. */
export function numbersOf(options: readonly Option[]): string[] {
  const areNumbers = options.every(({ id }) => /^\d+$/.test(id));
  return options.map(({ id }, index) => (areNumbers ? id : String(index + 1)));
}

/** The long runs of scales in a form: those that share a stage and their steps. */
export function batteriesOf(form: Form): Scale[][] {
  return form.flatMap((stage) => {
    const bySteps = new Map<string, Scale[]>();
    for (const field of fieldsOf([stage])) {
      if (field.kind !== "choice" || !field.ordered || field.options.length < LEAST_STEPS) continue;
      const steps = JSON.stringify(field.options);
      bySteps.set(steps, [...(bySteps.get(steps) ?? []), field]);
    }
    return [...bySteps.values()].filter((scales) => scales.length >= LEAST_SCALES);
  });
}
