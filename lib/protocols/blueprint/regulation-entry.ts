import { labelOf, type Values } from "../field";
import type { Fix, Protocol, ProtocolSettings } from "../protocol";
import { asText } from "../value";
import { categoriesOf } from "./fields";
import { allowedTactics } from "./tactic";
import { isAmong, type Tactic } from "./vocabulary";

// People say what is felt and what is shown, and how strongly where the two are one. The tactic follows.
const STRENGTHS: [Tactic, string][] = [
  ["Suppression", "weaker"],
  ["None", "same"],
  ["Amplification", "stronger"],
];

function pathwayOf(
  values: Values,
  settings: ProtocolSettings,
): { lead: string; tactics: Tactic[] } | undefined {
  const known = categoriesOf(settings);
  const felt = asText(values.source_affect_state);
  const shown = asText(values.target_affect_state);
  if (!isAmong(known, felt) || !isAmong(known, shown)) return undefined;
  return { lead: `${labelOf(known, felt)} → ${labelOf(known, shown)}`, tactics: allowedTactics(felt, shown) };
}

export function narrowTactic(
  fieldKey: string,
  values: Values,
  settings: ProtocolSettings,
): ReturnType<Protocol["narrow"]> {
  const pathway = fieldKey === "tactic_type" ? pathwayOf(values, settings) : undefined;
  if (!pathway || pathway.tactics.length === 0) return undefined;
  const { lead, tactics } = pathway;
  if (tactics.length === 1) return { lead, options: tactics.map((id) => ({ id, label: id })) };
  return { lead, options: STRENGTHS.map(([id, strength]) => ({ id, label: `${strength}: ${id}` })) };
}

export function followTactic(fieldKey: string, values: Values, settings: ProtocolSettings): Fix["changes"] {
  if (fieldKey !== "source_affect_state" && fieldKey !== "target_affect_state") return {};
  const [only, ...others] = pathwayOf(values, settings)?.tactics ?? [];
  return only && others.length === 0 && only !== values.tactic_type ? { tactic_type: only } : {};
}
