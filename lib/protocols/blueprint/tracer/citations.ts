import type { Appraisal, Conclusion, Observation } from "@/lib/protocols/reasoning";
import { cited, oneOf } from "../finding";
import { AFFECT, CONDITION, type Construct } from "./constructs";

/** All that a node could cite, and what it could mistake for that. */
export interface Sources {
  subject: string;
  observations: readonly Observation[];
  appraisals: readonly Appraisal[];
  earlier: readonly Conclusion[];
  /** The ids of the node itself and of those after it. */
  later: readonly string[];
}

/** A kind of premise. A node cites at least one of each kind that its construct needs, and nothing else. */
interface Kind {
  name: string;
  ids: string[];
  /** Where nothing of a kind exists it cannot be asked for, unless that lack is itself the fault. */
  neededAnyway?: boolean;
}

function nodesOf(constructs: readonly string[], nodes: readonly Conclusion[]): Kind {
  const ids = nodes.filter(({ construct }) => constructs.includes(construct)).map(({ id }) => id);
  return { name: `the ${oneOf(constructs)} node`, ids };
}

function appraisalsBy(person: string, { appraisals }: Sources): Kind {
  const ids = appraisals.filter((appraisal) => appraisal.person === person).map(({ id }) => id);
  return { name: `an appraisal by ${person}`, ids, neededAnyway: appraisals.length > 0 };
}

/** The paper's table of what each construct rests on. */
function kindsFor(construct: Construct, sources: Sources, recipient = sources.subject): Kind[] {
  const { earlier, subject } = sources;
  const observed = { name: "an observation", ids: sources.observations.map(({ id }) => id) };
  switch (construct) {
    case "External":
    case "Internal": {
      const given = earlier.filter((node) => node.given);
      return [observed, appraisalsBy(subject, sources), nodesOf(AFFECT, given)];
    }
    case "State":
      return [nodesOf(["External"], earlier), nodesOf(["Internal"], earlier)];
    case "Manifestation":
      return [observed];
    case "Regulation":
      return [
        nodesOf(["State"], earlier),
        nodesOf(["Manifestation"], earlier),
        appraisalsBy(subject, sources),
      ];
    case "Effect":
      return [nodesOf(AFFECT, earlier), observed, appraisalsBy(recipient, sources)];
    case "Added": {
      const { ids } = nodesOf([...CONDITION, ...AFFECT], earlier);
      return [{ name: "an observation or an earlier node", ids: [...observed.ids, ...ids] }];
    }
  }
}

function neededKinds(construct: Construct, sources: Sources, recipient?: string): Kind[] {
  return kindsFor(construct, sources, recipient).filter(
    ({ ids, neededAnyway }) => ids.length > 0 || neededAnyway,
  );
}

function withIds({ name, ids }: Kind): string {
  return `${name} (${ids.length > 0 ? ids.join(", ") : "there is none"})`;
}

/** The rule in words, for the prompt. An effect whose recipient is open may rest on the appraisals of any. */
export function describeRule(construct: Construct, sources: Sources, recipient?: string): string {
  const isOpen = construct === "Effect" && recipient === undefined && sources.appraisals.length > 0;
  const kinds = neededKinds(construct, sources, recipient).map(withIds);
  const needed = isOpen ? kinds.with(-1, "an appraisal by its recipient") : kinds;
  if (needed.length === 0) return "There is nothing for it to cite.";
  return `It must cite at least one of each of these, and nothing else: ${needed.join("; ")}.`;
}

function whatIs(id: string, { observations, appraisals, earlier }: Sources): string | undefined {
  if (observations.some((seen) => seen.id === id)) return "an observation";
  const appraisal = appraisals.find((candidate) => candidate.id === id);
  if (appraisal) return `an appraisal by ${appraisal.person}`;
  const node = earlier.find((candidate) => candidate.id === id);
  return node && `the ${node.construct} node`;
}

function wrongCitation(id: string, construct: Construct, sources: Sources): string {
  if (sources.later.includes(id)) return `cites ${id}, which does not come before it`;
  const what = whatIs(id, sources);
  return what
    ? `cites ${id}, ${what}, on which ${construct} may not rest`
    : `cites ${cited(id)}, which does not exist`;
}

/** The premises that exist, come earlier and are of an allowed kind, and a sentence for each rule that is broken. */
export function checkCitations(
  node: { id: string; construct: Construct; premises: readonly string[]; recipient?: string },
  sources: Sources,
): { valid: string[]; faults: string[] } {
  const { id, construct, premises, recipient } = node;
  const kinds = neededKinds(construct, sources, recipient);
  const valid = premises.filter((premise) => kinds.some(({ ids }) => ids.includes(premise)));
  const wrong = premises.filter((premise) => !valid.includes(premise));
  const lacking = kinds.filter(({ ids }) => !valid.some((premise) => ids.includes(premise)));
  const faults = [
    ...wrong.map((premise) => wrongCitation(premise, construct, sources)),
    ...lacking.map((kind) => `does not cite ${withIds(kind)}`),
  ];
  return { valid, faults: faults.map((fault) => `${construct} (${id}) ${fault}.`) };
}
