import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { exportedPair } from "@/lib/protocols/pair";
import { promptFaults } from "@/lib/protocols/prompt-text";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { groundsOf, observationsBehind } from "@/lib/protocols/reasoning";
import type { AskedLine, Inquiry, Query, Scene } from "@/lib/protocols/tracing";
import { chainWith, FULL_CHAIN, NO_CONTEXT, NOOR, TEACHER } from "@/testing/chains";
import { type StandInNode, tracerReply } from "@/testing/tracer";
import { blueprintExchange } from "../exchange";
import { blueprint } from "../protocol";
import { TRACER_PROMPTS, TRACER_VERSION } from "./prompts";

const tracing = blueprintExchange.tracing(DEFAULT_SETTINGS);
const cues = [{ start: 61.7, end: 65.2, text: "Of course, I don't mind at all." }];
const footage = { duration: 80, cues, picture: "frames" } as const;
const roster = [NOOR, TEACHER];

function replyTo(query: Query<unknown>, chain = FULL_CHAIN) {
  return tracerReply({ text: `${query.system}\n${query.user}` }, chain);
}

function read<T>(query: Query<T>, reply: unknown = replyTo(query)) {
  const reading = query.read(reply);
  if ("fault" in reading) throw new Error(reading.fault);
  return reading;
}

const scene: Scene = { ...footage, roster, observations: read(tracing.observe(footage, roster, [])).value };
const proposed = read(tracing.propose(scene)).value[0]!;

type Change = (nodes: Record<string, StandInNode>) => void;

/** `change` spoils the nodes of each call before they are read. */
function derive(
  { focus, recipients, given, rounds }: Inquiry,
  change: Change = () => {},
  chain = FULL_CHAIN,
) {
  let appraised = read(tracing.appraise(scene, focus)).value;
  for (const other of recipients) appraised = read(tracing.appraiseAs(other, scene, focus, appraised)).value;
  let derivation = given;
  const flaws: string[] = [];
  const queries = rounds.map((round) => {
    const query = round(scene, appraised.appraisals, derivation);
    const nodes = replyTo(query, chain) as Record<string, StandInNode>;
    change(nodes);
    const reading = read(query, nodes);
    derivation = reading.value;
    flaws.push(...reading.flaws);
    return query;
  });
  return { ...appraised, derivation, flaws, queries, flags: tracing.flagsOf(derivation, cues) };
}

function citing(id: string, premises: string[]): Change {
  return (nodes) => nodes[id] && Object.assign(nodes[id], { premises });
}

const LINES = blueprint.pairs(FULL_CHAIN, NO_CONTEXT).map((pair) => {
  const { answer, ...line } = exportedPair(pair, { chainId: "c", clip: "c", video: "", subtitles: null });
  return { key: pair.key, answer, line: line as unknown as AskedLine };
});

function inquiryOf(key: string, changes: Partial<AskedLine> = {}) {
  return tracing.inquiryOf(
    { ...LINES.find((each) => each.key === key)!.line, ...changes },
    roster,
    80,
  ) as Inquiry;
}

describe("drafting", () => {
  it("arrives at the whole chain, each field under one conclusion that leads back to observations", () => {
    const { derivation, appraisals, flaws, flags, queries } = derive(proposed);
    expect(derivation.values).toEqual(FULL_CHAIN);
    expect([flaws, flags]).toEqual([[], []]);
    expect(queries).toHaveLength(3);
    expect(derivation.conclusions.flatMap(({ fields }) => fields).sort()).toEqual(
      Object.keys(FULL_CHAIN).sort(),
    );
    expect(appraisals.map(({ person }) => person)).toEqual([
      ...Array(4).fill(NOOR),
      ...Array(4).fill(TEACHER),
    ]);

    const reasoning = { appraisals, conclusions: derivation.conclusions, flags };
    expect([...groundsOf(reasoning, "n3")].sort()).toEqual(["a1", "n1", "n2", "o1"]);
    expect(observationsBehind(reasoning, scene.observations, "polarity").map(({ id }) => id)).toEqual(["o1"]);
    expect(observationsBehind(reasoning, scene.observations, "event").map(({ id }) => id)).toEqual(["o2"]);
  });

  it.each([
    ["a missing id", "n1", ["o1", "a1", "o9"], 'External (n1) cites "o9", which does not exist.'],
    ["a later node", "n1", ["o1", "a1", "n2"], "External (n1) cites n2, which does not come before it."],
    [
      "a node of a later call",
      "n2",
      ["o1", "a1", "n3"],
      "Internal (n2) cites n3, which does not come before it.",
    ],
    ["itself", "n4", ["o1", "n4"], "Manifestation (n4) cites n4, which does not come before it."],
    [
      "State for Manifestation",
      "n4",
      ["o1", "n3"],
      "Manifestation (n4) cites n3, the State node, on which Manifestation may not rest.",
    ],
    [
      "a display for State",
      "n3",
      ["n1", "n2", "o2"],
      "State (n3) cites o2, an observation, on which State may not rest.",
    ],
    ["half of the cause", "n3", ["n1"], "State (n3) does not cite the Internal node (n2)."],
    [
      "the subject's appraisal for another's effect",
      "n6",
      ["n3", "o3", "a5", "a1"],
      `Effect (n6) cites a1, an appraisal by ${NOOR}, on which Effect may not rest.`,
    ],
  ])("catches a node that cites %s", (_name, id, premises, fault) => {
    const { derivation, flaws, flags } = derive(proposed, citing(id, premises));
    const node = derivation.conclusions.find((conclusion) => conclusion.id === id)!;
    expect(flaws).toEqual([fault]);
    expect(node.premises).toEqual(fault.includes("not cite") ? premises : premises.slice(0, -1));
    expect(flags).toEqual(node.fields.map((field) => ({ field, kind: "uncited", message: fault })));
    expect(derivation.values).toEqual(FULL_CHAIN);
  });

  it("asks nothing of a node that stays empty, and reads ids as models write them", () => {
    const chain = chainWith({ internal_driver: undefined, mental_effect: undefined });
    const { derivation, flaws } = derive(proposed, citing("n4", ["[O1], o2"]), chain);
    expect(flaws).toEqual([]);
    expect(derivation.conclusions.map(({ id, premises }) => `${id}:${premises}`).slice(1, 4)).toEqual([
      "n1:o1,a1",
      "n3:n1",
      "n4:o1,o2",
    ]);
  });

  it("flags words that no subtitle holds, in any field and in a spoken anchor", () => {
    const chain = chainWith({
      anchor: { start: 1, end: 2, kind: "utterance", text: "It is fine." },
      evidence: 'She says "I don\'t mind" and then "take it".',
    });
    const query = tracing.propose(scene);
    expect(derive(read(query, replyTo(query, chain)).value[0]!, undefined, chain).flags).toEqual([
      { field: "anchor", kind: "misquoted", message: 'No subtitle holds "It is fine.".' },
      { field: "evidence", kind: "misquoted", message: 'No subtitle holds "take it".' },
    ]);
  });

  it("puts observations in order and within the clip, and names a stretch that they skip", () => {
    const moments = [
      { start: "1:10", end: 95, present_characters: ["noor"], content: "Last." },
      { start: 90, end: 99, content: "After the end." },
      { start: -1, end: 30, present_characters: [], content: "First." },
    ];
    expect(read(tracing.observe(footage, roster, []), { moments })).toEqual({
      value: [
        { id: "o1", start: 0, end: 30, people: [], text: "First." },
        { id: "o2", start: 70, end: 80, people: [NOOR], text: "Last." },
      ],
      flaws: ["No moment covers 30.0–70.0 s."],
    });
  });

  it("keeps no appraisal that rests on nothing", () => {
    const query = tracing.appraise(scene, proposed.focus);
    const [group] = (replyTo(query) as { groups: object[] }).groups;
    const coping = { observation_ids: ["o7"], basis: "", proposition: "She can leave." };
    const { value, flaws } = read(query, { groups: [{ ...group, holds_behaviour: false, coping }] });
    expect(value.appraisals.map(({ dimension }) => dimension)).toEqual(["Relevance", "Implication", "Norms"]);
    expect(value.behaviour).toEqual(["o4"]);
    expect(flaws).toEqual(['"coping" cites "o7", which is no observation.']);
  });
});

describe("answering", () => {
  it.each([
    ["T1", 1, "External Internal State Manifestation"],
    ["T2", 1, "State* Manifestation Regulation"],
    ["T3", 1, "State* Manifestation* Regulation* External Internal"],
    ["T4:mental_effect", 1, "State* Manifestation* Regulation* Effect"],
    ["T4:physical_effect", 1, "State* Manifestation* Regulation* Effect"],
    ["T5", 3, "External Internal State Manifestation Regulation Effect Effect Effect"],
  ])("reads the answer to %s out of its nodes", (key, calls, nodes) => {
    const { line, answer } = LINES.find((each) => each.key === key)!;
    const { derivation, flaws, queries } = derive(inquiryOf(key));
    expect(flaws).toEqual([]);
    expect(queries).toHaveLength(calls);
    expect(derivation.conclusions.map((node) => node.construct + (node.given ? "*" : "")).join(" ")).toBe(
      nodes,
    );
    expect(tracing.answerOf(line, derivation)).toEqual(answer);
  });

  it("keeps given nodes fixed, and has a cause cite them", () => {
    const { derivation, flaws } = derive(inquiryOf("T3"), (nodes) => {
      nodes.n1 = { premises: [], inference: "", fields: { intensity: "Low" } };
      Object.assign(nodes.n4!, {
        premises: ["o1", "a1"],
        fields: { external_reality: "x", intensity: "Low" },
      });
    });
    expect(derivation.values.intensity).toBe("High");
    expect(flaws).toEqual([
      "External (n4) does not cite the State, Manifestation or Regulation node (n1, n2, n3).",
    ]);
  });

  it("finds the people in the questions, also where one was reworded", () => {
    expect(tracing.peopleNamedIn(LINES.map(({ line }) => line))).toEqual([TEACHER, NOOR]);
    expect(tracing.peopleNamedIn([LINES[0]!.line])).toEqual([NOOR]);
    expect(inquiryOf("T4:physical_effect").recipients).toEqual([]);
    const reworded = inquiryOf("T5", {
      question: `What does ${NOOR} feel, and how does ${TEACHER} take it?`,
    });
    expect(reworded.recipients).toEqual([TEACHER]);
    expect(derive(reworded).flaws).toEqual([]);
  });

  it("says why it cannot take a line", () => {
    expect(inquiryOf("T1", { task: "T9" })).toEqual({
      fault: 'TRACER answers the tasks T1 to T5, and this is "T9".',
    });
    expect(inquiryOf("T1", { known: {} })).toEqual({ fault: expect.stringContaining("needs the subject") });
  });
});

describe("prompts", () => {
  const appraised = read(tracing.appraise(scene, proposed.focus)).value;
  const queries: Query<unknown>[] = [
    tracing.roster(footage),
    tracing.attribute(footage, roster),
    tracing.observe(footage, roster, []),
    tracing.propose(scene),
    tracing.appraise(scene, proposed.focus),
    tracing.appraiseAs(TEACHER, scene, proposed.focus, appraised),
    ...derive(proposed).queries,
    ...derive(inquiryOf("T5")).queries,
  ];

  it("change only with their version", () => {
    const sent = queries.map(({ system, user, schema }) => [system, user, z.toJSONSchema(schema)]);
    const hash = createHash("sha256").update(JSON.stringify(sent)).digest("hex").slice(0, 12);
    expect(`${TRACER_VERSION} ${hash}`).toMatchInlineSnapshot(`"blueprint-tracer-1 79498f028cec"`);
  });

  it("have every placeholder filled, and refuse replies of another shape", () => {
    expect(blueprintExchange.prompts.flatMap((prompt) => promptFaults(prompt, prompt.builtIn))).toEqual([]);
    for (const query of queries) {
      expect(query.system + query.user).not.toContain("{{");
      for (const reply of [null, [], "text", {}, { answer: 1 }])
        expect(query.read(reply)).toHaveProperty("fault");
    }
  });

  it("can be overridden, and take subtitles as text", () => {
    const text = {
      instructions: "列出人物。{{ reply }}",
      material: "{{subtitles}} {{duration}} {{evidence}}",
    };
    const own = blueprintExchange.tracing(DEFAULT_SETTINGS, { roster: text });
    const { system, user } = own.roster({
      ...footage,
      cues: [{ start: 0, end: 1, text: "{{duration}} $&" }],
    });
    expect(system).toMatch(/^列出人物。Reply with/);
    expect(user).toContain("[0.0–1.0] {{duration}} $& 80.0 You are given");
    expect(
      promptFaults(TRACER_PROMPTS[0]!, { ...text, material: "{{subtitle}} {{duration}} {{evidence}}" }),
    ).toEqual([
      "{{subtitle}} is not a placeholder of this prompt.",
      "{{subtitles}} is missing, and the model cannot do without it.",
    ]);
  });
});
