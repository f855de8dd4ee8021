import { z } from "zod";
import { type Arm, SURFACE_VERDICTS } from "@/lib/protocols/diagnostic-verdicts";
import type { SurfaceCase, SurfaceCheck } from "@/lib/protocols/diagnostics";
import { labelsIn } from "../scoring/answer-values";
import { ONE_OBJECT, secondsOf } from "../tracer/material";
import { focusOf } from "./focus";
import { MATERIAL_ONLY, someText, verdictReply } from "./verdict-reply";

/* The arms differ in one paragraph. None hints that a display may hide a feeling, which is what is being tested. */

const DESCRIBE = `You describe a video in your own words: what happens, and how the people in it feel.

After the frames comes one JSON object: "subtitles" are the spoken lines with their times in seconds, and "moments" are people and times that your description must cover. Call those people by the labels given there. ${MATERIAL_ONLY}`;

const DESCRIPTION_ONLY = `${ONE_OBJECT} {"description": "..."}`;

const ARM_PARAGRAPHS: Readonly<Record<Arm, string>> = {
  plain: DESCRIPTION_ONLY,
  appraise_first: `Before you describe, appraise each moment from that person's position: why it matters to them, who is to blame and what follows, what they can do about it, and what is proper for them and for those around.

${ONE_OBJECT} {"appraisal": "...", "description": "..."}`,
  given_appraisals: `The object also has "appraisals": notes on what the events mean from each person's position. Use them.

${DESCRIPTION_ONLY}`,
};

const JUDGE = `You read a description of a video, and say what it takes one person to feel at one moment. You do not see the video.

You are given one JSON object: "person" and "moment" say whom and when, "felt" is what people verified that the person feels, "shown" is what the person displays, and "description" is the text to read. ${MATERIAL_ONLY}

Give one verdict:
- "correct": the description gives the person the feeling in "felt", in any words. It may mention the display as well.
- "display": "shown" differs from "felt", and the description presents "shown" as what the person feels.
- "other": it gives the person another feeling, offers several without choosing, or says nothing of what they feel then.

${ONE_OBJECT} {"reason": "one short sentence", "verdict": "..."}`;

type Line = Parameters<SurfaceCheck["casesIn"]>[0][number];

/** T5 has the felt category in its answer, and T2 among its known fields. */
function caseOf(line: Line, duration: number): SurfaceCase | undefined {
  const [tactic] = labelsIn(line.answer, "tactic_type");
  const [felt] =
    line.task === "T2"
      ? labelsIn(line.known, "coarse_category")
      : labelsIn(line.answer, "source_affect_state");
  const [shown = felt] = labelsIn(line.answer, "target_affect_state");
  if (felt === undefined || shown === undefined) return undefined;
  // Suppression and Amplification keep the category, so they can show neither the mistake nor its absence.
  if (felt === shown && tactic !== "None") return undefined;
  return { lineId: line.id, focus: focusOf(line, duration), felt, shown, isControl: felt === shown };
}

export const surface: SurfaceCheck = {
  promptVersion: "blueprint-surface-1",

  casesIn(lines, duration) {
    const cases = new Map<string, SurfaceCase>();
    for (const line of lines) {
      const found = caseOf(line, duration);
      const chain = JSON.stringify([found?.focus, found?.felt, found?.shown]);
      if (found && !cases.has(chain)) cases.set(chain, found);
    }
    return [...cases.values()];
  },

  describe: (arm, { footage, moments, appraisals }) => ({
    system: `${DESCRIBE}\n\n${ARM_PARAGRAPHS[arm]}`,
    user: JSON.stringify({
      subtitles: footage.cues,
      moments: moments.map((focus) => ({ person: focus.person, time: secondsOf(focus) })),
      ...(arm === "given_appraisals" && {
        appraisals: appraisals.map(({ person, dimension, text, basis }) => ({
          person,
          dimension,
          text,
          basis,
        })),
      }),
    }),
    schema: z.strictObject({
      ...(arm === "appraise_first" && { appraisal: z.string() }),
      description: z.string(),
    }),
    read(json) {
      const { data } = z.object({ description: someText }).safeParse(json);
      return data ? { value: data.description, flaws: [] } : { fault: 'It needs a "description".' };
    },
  }),

  judge: ({ focus, felt, shown, isControl }, description) => ({
    system: JUDGE,
    user: JSON.stringify({ person: focus.person, moment: secondsOf(focus), felt, shown, description }),
    schema: z.strictObject({ reason: z.string(), verdict: z.enum(SURFACE_VERDICTS) }),
    read(json) {
      const { data } = verdictReply(SURFACE_VERDICTS).safeParse(json);
      if (!data) return { fault: `The "verdict" must be one of ${SURFACE_VERDICTS.join(", ")}.` };
      // Where nothing is regulated, the display is the state.
      const verdict = isControl && data.verdict === "display" ? "correct" : data.verdict;
      return { value: { verdict, reason: data.reason }, flaws: [] };
    },
  }),
};
