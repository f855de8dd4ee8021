import type { Values } from "@/lib/protocols/field";
import { asPersonText, asSpan } from "@/lib/protocols/value";
import { FULL_CHAIN } from "./chains";

export type TracerCall = "roster" | "attribute" | "observe" | "propose" | "appraise" | "recipient" | "derive";

/** By the reply that it describes, which no override of a prompt can leave out. */
const MARKS: [TracerCall, string][] = [
  ["derive", '": a node'],
  ["appraise", '{"groups": ['],
  ["recipient", '{"relevance": an appraisal'],
  ["propose", '{"episodes": ['],
  ["observe", '{"moments": ['],
  ["attribute", '{"acts": ['],
  ["roster", '{"roster": [a label for each person]}'],
];

/** Which of TRACER's calls a prompt is; undefined for any other. */
export function tracerCallOf({ text }: { text: string }): TracerCall | undefined {
  return MARKS.find(([, mark]) => text.includes(mark))?.[0];
}

export interface StandInNode {
  premises: string[];
  inference: string;
  fields: Record<string, unknown>;
}

function written(chain: Values, key: string) {
  const effect = asPersonText(chain[key]);
  return effect ? { recipient: effect.person, text: effect.text } : (chain[key] ?? "");
}

/** Each node cites the first id of each kind that the prompt asks of it, and concludes the chain's values. */
export function standInNodes(text: string, chain: Values = FULL_CHAIN): Record<string, StandInNode> {
  const blocks = text.matchAll(/^## (n\d+): (\w+).*\n(.*)((?:\n- .*)+)/gm);
  return Object.fromEntries(
    Array.from(blocks, ([, id, construct, rule = "", listed = ""]) => {
      const keys = Array.from(listed.matchAll(/^- (\w+)/gm), ([, key = ""]) => key);
      const premises = Array.from(rule.matchAll(/\(([oan]\d+)[,)]/g), ([, first = ""]) => first);
      if (rule.includes("by its recipient")) {
        const recipient = asPersonText(chain[keys[0]!])?.person;
        const appraisals = Array.from(text.matchAll(/^(a\d+) \((.*?); /gm));
        premises.push(...appraisals.filter(([, , by]) => by === recipient).flatMap(([, own]) => own ?? []));
      }
      const fields = Object.fromEntries(keys.map((key) => [key, written(chain, key)]));
      return [id, { premises, inference: `${construct} follows from the premises.`, fields }];
    }),
  );
}

function fourAppraisals() {
  const dimensions = ["relevance", "implication", "coping", "normative"];
  return Object.fromEntries(
    dimensions.map((key) => [
      key,
      { observation_ids: ["o1"], basis: "It is said aloud.", proposition: `On ${key}.` },
    ]),
  );
}

/** The JSON with which a model that makes no mistakes would arrive at this chain. Undefined for any other call. */
export function tracerReply({ text }: { text: string }, chain: Values = FULL_CHAIN): object | undefined {
  const duration = Number(/The clip is ([\d.]+) seconds/.exec(text)?.[1] ?? 4);
  const people = chain.characters ?? [chain.subject];
  switch (tracerCallOf({ text })) {
    case "roster":
      return { roster: people };
    case "attribute":
      return { acts: [{ time: 0.5, person: chain.subject, what: "Turns round." }] };
    case "observe":
      return {
        moments: [0, 1, 2, 3].map((part) => ({
          start: (duration * part) / 4,
          end: (duration * (part + 1)) / 4,
          present_characters: people,
          content: `What happens in part ${part + 1}.`,
        })),
      };
    case "propose": {
      const { subject, environment = "", characters = [], event = "" } = chain;
      const anchor = asSpan(chain.anchor)!;
      const within = anchor.end <= duration ? anchor : { ...anchor, start: 0, end: duration };
      const episode = { subject, anchor: within, environment, characters, event, affected: people };
      return { episodes: [{ observation_ids: ["o2"], inference: "The face changes.", ...episode }] };
    }
    case "appraise":
      return { groups: [{ observation_ids: ["o1", "o2"], holds_behaviour: true, ...fourAppraisals() }] };
    case "recipient":
      return fourAppraisals();
    case "derive":
      return standInNodes(text, chain);
    case undefined:
      return undefined;
  }
}
