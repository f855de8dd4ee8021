import { labelOf, type Person, type Values } from "../field";
import { mapPeopleIn } from "../roster";
import { lettersOf } from "../words";
import { ALL_FIELDS } from "./fields";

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
  return mapPeopleIn(ALL_FIELDS, values, replace);
}

/** The chain as others read it: with people's labels in place of their ids. */
export function withLabels(values: Values, roster: readonly Person[] = []): Values {
  return mapAllPeople(values, (id) => labelOf(roster, id));
}
