import type { Values } from "../field";
import { asList, asPersonText } from "../value";
import { CHANNELS, EFFECTS } from "./fields";

export const TASKS = [
  { key: "T1", name: "Recognition" },
  { key: "T2", name: "Regulation" },
  { key: "T3", name: "Cause" },
  { key: "T4", name: "Effect" },
  { key: "T5", name: "Full chain" },
] as const;

export type Task = (typeof TASKS)[number]["key"];
export type Effect = (typeof EFFECTS)[number];

/** A recipient alone is no effect. */
export function annotatedEffects(values: Values): Effect[] {
  return EFFECTS.filter((key) => asPersonText(values[key])?.text);
}

/** What the chain lacks of the core, which every task but T2 needs. */
export function coreGaps(values: Values): string[] {
  return [
    asList(values.coarse_category).length === 0 && "a category",
    values.polarity === undefined && "a polarity",
    values.intensity === undefined && "an intensity",
    CHANNELS.every((key) => values[key] === undefined) && "something shown (face, body, voice or words)",
  ].filter((gap) => gap !== false);
}

/** Whether any chain can have the core while these fields are off. */
export function allowsCore(switchedOff: readonly string[]): boolean {
  const isOn = (key: string): boolean => !switchedOff.includes(key);
  return isOn("polarity") && isOn("intensity") && CHANNELS.some(isOn);
}

export function supportedTasks(values: Values): Task[] {
  const has = (...keys: string[]): boolean => keys.every((key) => values[key] !== undefined);
  const core = coreGaps(values).length === 0;
  const effect = annotatedEffects(values).length > 0;
  const supported: Record<Task, boolean> = {
    T1: core,
    T2: has("tactic_type", "source_affect_state", "intensity"),
    T3: core && has("external_reality"),
    T4: core && effect,
    T5: core && effect && has("object", "external_reality"),
  };
  return TASKS.map(({ key }) => key).filter((task) => supported[task]);
}
