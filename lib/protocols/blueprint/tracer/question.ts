import type { Values } from "@/lib/protocols/field";
import { proseOf } from "@/lib/protocols/prose";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { Conclusion } from "@/lib/protocols/reasoning";
import type { AskedLine, Derivation, Inquiry } from "@/lib/protocols/tracing";
import { asText } from "@/lib/protocols/value";
import { NO_VARIANT } from "@/lib/protocols/variant/variant";
import { lettersOf } from "@/lib/protocols/words";
import { ALL_FIELDS, EFFECTS, STATE } from "../fields";
import { cited } from "../finding";
import { isObject, readName } from "../read-value";
import { overlook, readChain } from "../reply";
import { type Task, TASKS } from "../tasks";
import { categoriesAllowedBy, CATEGORY_LIST } from "../variability";
import { peopleInWording } from "../wording";
import {
  AFFECT,
  CONDITION,
  type Construct,
  FIELDS_OF,
  openNodes,
  type WantedNode,
  wholeNodes,
} from "./constructs";
import { roundsOf } from "./derive";
import type { Phrasing } from "./material";

const GIVEN: Readonly<Record<Task, readonly Construct[]>> = {
  T1: [],
  T2: ["State"],
  T3: AFFECT,
  T4: AFFECT,
  T5: [],
};

/** Known keys that do not end in the key of their field. */
const KNOWN_AS: Readonly<Partial<Record<string, string>>> = {
  source_subject: "subject",
  affect_object: "object",
};

function knownValues({ known }: AskedLine): Values {
  const entries = Object.entries(known).map(([key, value]) => [
    KNOWN_AS[key] ?? key.split(".").at(-1),
    value,
  ]);
  return readChain(Object.fromEntries(entries), ALL_FIELDS) ?? {};
}

function keysIn(template: JsonObject): string[] {
  return Object.entries(template).flatMap(([key, inner]) => (isObject(inner) ? keysIn(inner) : [key]));
}

/** T4 has it among the known fields, and T5 in its wording alone, which a validator may have changed. */
function recipientOf(effect: string, { known, question }: AskedLine): string | undefined {
  const captioned = question.split("\n").filter((line) => lettersOf(line).startsWith(lettersOf(effect)));
  return readName(known.effect_recipient, overlook) ?? captioned.flatMap(peopleInWording)[0];
}

/** The paper's table of what each task derives, in one call or in three. */
function wantedNodes(task: Task, line: AskedLine): WantedNode[][] {
  const asked = keysIn(line.answer_template);
  const effects = EFFECTS.filter((key) => asked.includes(key)).map((key): WantedNode => ({
    construct: "Effect",
    keys: [key],
    recipient: recipientOf(key, line),
  }));
  switch (task) {
    case "T1":
      return [wholeNodes([...CONDITION, "State", "Manifestation"])];
    case "T2":
      return [wholeNodes(["Manifestation", "Regulation"])];
    case "T3":
      return [wholeNodes(asked.includes("internal_driver") ? CONDITION : ["External"])];
    case "T4":
      return [effects];
    case "T5": {
      const state: WantedNode = { construct: "State", keys: STATE.filter((key) => key !== "object") };
      return [wholeNodes(CONDITION), [state, ...wholeNodes(["Manifestation", "Regulation"])], effects];
    }
  }
}

function givenNodes(task: Task, values: Values): Conclusion[] {
  return GIVEN[task]
    .map((construct) => ({ construct, fields: FIELDS_OF[construct].filter((key) => key in values) }))
    .filter(({ fields }) => fields.length > 0)
    .map((node, index) => ({ id: `n${index + 1}`, ...node, premises: [], inference: "", given: true }));
}

function describeTask({ question }: AskedLine): string {
  return (
    "The answer to the question below will be read out of your nodes. Fill every field that it asks for with " +
    "your best judgement, but reply with the nodes, not in the shape that it shows.\n\n" +
    `<question>\n${question}\n</question>`
  );
}

/** A question is answered in its own labels, whatever variant the project has by now. */
function phrasingFor({ question }: AskedLine, { settings, overrides }: Phrasing): Phrasing {
  const listed = categoriesAllowedBy(question)?.map((label) => ({ id: label, label }));
  const isUsual = JSON.stringify(listed) === JSON.stringify(CATEGORY_LIST.options);
  const variant = listed && !isUsual ? { ...NO_VARIANT, labels: { [CATEGORY_LIST.key]: listed } } : undefined;
  return { settings: { ...settings, variant }, overrides };
}

export function inquiryOf(
  projectsPhrasing: Phrasing,
  line: AskedLine,
  roster: readonly string[],
  duration: number,
): Inquiry | { fault: string } {
  const task = TASKS.find(({ key }) => key === line.task)?.key;
  if (!task) return { fault: `TRACER answers the tasks T1 to T5, and this is ${cited(line.task)}.` };
  const values = knownValues(line);
  const person = asText(values.subject);
  if (!person) return { fault: 'TRACER needs the subject, as "subject" or "source_subject" in "known".' };
  const phrasing = phrasingFor(line, projectsPhrasing);
  const conclusions = givenNodes(task, values);
  const rounds = openNodes(wantedNodes(task, line), conclusions.length, phrasing.settings);
  if (rounds.length === 0) return { fault: 'The "answer_template" asks for no effect.' };

  const mentioned = roster.filter((label) => line.question.includes(label));
  const recipients = rounds
    .flat()
    .filter(({ construct }) => construct === "Effect")
    .flatMap(({ recipient }) => recipient ?? mentioned);
  const focus = { person, start: line.start ?? 0, end: line.end ?? duration };
  const language = "the language that the question asks for, or else that it is written in";
  return {
    focus,
    recipients: [...new Set(recipients)].filter((other) => other !== person),
    given: { conclusions, values, faults: [] },
    rounds: roundsOf(phrasing, { focus, rounds, task: describeTask(line), language }),
  };
}

export function peopleNamedIn(lines: readonly AskedLine[]): string[] {
  const named = lines.flatMap((line) => {
    const { subject, object } = knownValues(line);
    const recipient = readName(line.known.effect_recipient, overlook);
    return [asText(subject), asText(object), recipient, ...peopleInWording(line.question)];
  });
  return [...new Set(named.filter((person) => person !== undefined))].sort();
}

function filled(template: JsonObject, values: Values): JsonObject {
  const entries = Object.entries(template).flatMap(([key, inner]): [string, Json][] => {
    if (isObject(inner)) return [[key, filled(inner, values)]];
    const value = values[key];
    const plain = Array.isArray(value) ? value : proseOf(value);
    return plain === undefined ? [] : [[key, plain]];
  });
  return Object.fromEntries(entries);
}

export function answerOf(line: AskedLine, { values }: Derivation): JsonObject {
  return filled(line.answer_template, values);
}
