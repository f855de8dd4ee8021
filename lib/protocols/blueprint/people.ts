import { labelOf, type Person, type Values } from "../field";
import type { EpisodeContext } from "../protocol";
import { mapPeopleIn } from "../roster";
import { wordedValues } from "../variant/reading";
import { lettersOf } from "../words";
import { ALL_FIELDS, fieldsUnder } from "./fields";

const ROSTER_LABEL = /^\[(?:[^()]*-)?([^()]*)(?:\(([^()]*)\))?\s*\]$/;

/** What running text calls a person: `Mother` and `Ann` for `[Blonde-Mother(Ann)]`. Any other label is itself a name. */
export function namesOf(label: string): string[] {
  const parts = ROSTER_LABEL.exec(label.normalize("NFKC"));
  if (!parts) return [label];
  return [parts[1], parts[2]].flatMap((name) => name?.trim() || []);
}

/** The people whom `Ann`, `mother` or `blonde-mother (ann)` can mean. */
export function peopleCalled(name: string, roster: readonly Person[]): Person[] {
  const wanted = lettersOf(name);
  if (!wanted) return [];
  const byLabel = roster.filter(({ label }) => lettersOf(label) === wanted);
  if (byLabel.length > 0) return byLabel;
  return roster.filter(({ label }) => namesOf(label).some((own) => lettersOf(own) === wanted));
}

export function mapAllPeople(values: Values, replace: (id: string) => string): Values {
  const mapped = mapPeopleIn(ALL_FIELDS, values, replace);
  // A field that a project added names nobody, and stays as it is.
  const added = Object.entries(values).filter(([key]) => !(key in mapped));
  return { ...mapped, ...Object.fromEntries(added) };
}

/** The chain as others read it: with labels in place of ids, and no field that is off. */
export function withLabels(stored: Values, { settings, roster = [] }: EpisodeContext): Values {
  const fields = fieldsUnder(settings.variant);
  return mapPeopleIn(fields, wordedValues(fields, stored), (id) => labelOf(roster, id));
}
