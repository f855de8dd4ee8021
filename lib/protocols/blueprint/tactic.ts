import { labelOf, type Option, type Values } from "../field";
import type { Finding, Fix } from "../protocol";
import { asList, asText } from "../value";
import { error, fix, oneOf, warning } from "./finding";
import { isAmong, isTactic, type Tactic } from "./vocabulary";

/** The paper's table of which tactics lead from the category felt to the category shown. */
export function allowedTactics(felt: string, shown: string): Tactic[] {
  if (felt === "Neutral") return [shown === "Neutral" ? "None" : "Fabrication"];
  if (shown === felt) return ["None", "Suppression", "Amplification"];
  return shown === "Neutral" ? [] : ["Substitution"];
}

function tacticFixes(tactics: readonly Tactic[]): Fix[] {
  return tactics.map((tactic) => fix(`Use ${tactic}`, "tactic_type", tactic));
}

function hidingFix(felt: string, known: readonly Option[]): Fix {
  return {
    label: `Use Suppression, with ${labelOf(known, felt)} shown`,
    changes: { tactic_type: "Suppression", target_affect_state: felt },
  };
}

/** Fills in Felt and Shown where the tactic and the main category leave one way to do it. */
function completionFixes(tactic: Tactic, values: Values, known: readonly Option[]): Fix[] {
  const felt = asText(values.source_affect_state) ?? asList(values.coarse_category)[0];
  const shown = asText(values.target_affect_state) ?? felt;
  if (!isAmong(known, felt) || !isAmong(known, shown) || !allowedTactics(felt, shown).includes(tactic))
    return [];
  const changes = { source_affect_state: felt, target_affect_state: shown };
  return [{ label: `Use ${labelOf(known, felt)} felt, ${labelOf(known, shown)} shown`, changes }];
}

function incompleteTactic(tactic: Tactic, values: Values, known: readonly Option[]): Finding {
  const missing = [
    values.source_affect_state === undefined && "the category that is felt",
    values.target_affect_state === undefined && "the category that is shown",
  ].filter((part) => part !== false);
  const message = `Tactic ${tactic} needs ${missing.join(" and ")}.`;
  return error("tactic", "tactic_type", message, completionFixes(tactic, values, known));
}

export function tacticErrors(values: Values, known: readonly Option[]): Finding[] {
  const tactic = asText(values.tactic_type);
  const felt = asText(values.source_affect_state);
  const shown = asText(values.target_affect_state);
  if (isTactic(tactic) && (felt === undefined || shown === undefined))
    return [incompleteTactic(tactic, values, known)];
  if (!isAmong(known, felt) || !isAmong(known, shown)) return [];

  const allowed = allowedTactics(felt, shown);
  const [feltLabel, shownLabel] = [labelOf(known, felt), labelOf(known, shown)];
  if (allowed.length === 0) {
    const message = `No tactic leads from ${feltLabel} to ${shownLabel}. A feeling that is hidden completely is Suppression, with ${feltLabel} both felt and shown.`;
    return [error("tactic", "tactic_type", message, [hidingFix(felt, known)])];
  }
  if (!isTactic(tactic) || allowed.includes(tactic)) return [];
  const message = `With ${feltLabel} felt and ${shownLabel} shown, the tactic is ${oneOf(allowed)}, not ${tactic}.`;
  return [error("tactic", "tactic_type", message, tacticFixes(allowed))];
}

export function missingTacticWarnings(values: Values, known: readonly Option[]): Finding[] {
  const felt = asText(values.source_affect_state);
  const shown = asText(values.target_affect_state);
  if (values.tactic_type !== undefined || !isAmong(known, felt) || !isAmong(known, shown)) return [];
  const allowed = allowedTactics(felt, shown);
  if (allowed.length === 0) return [];
  const message = "Without a tactic, this chain yields no question on regulation.";
  return [warning("no_tactic", "tactic_type", message, tacticFixes(allowed))];
}
