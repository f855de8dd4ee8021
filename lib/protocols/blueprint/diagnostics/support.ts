import { z } from "zod";
import { SUPPORT_VERDICTS } from "@/lib/protocols/diagnostic-verdicts";
import type { SupportCheck } from "@/lib/protocols/diagnostics";
import { CHANNELS } from "../fields";
import { textIn } from "../scoring/answer-values";
import { ONE_OBJECT, secondsOf } from "../tracer/material";
import { templateFields } from "./answer-form";
import { MATERIAL_ONLY, someText, verdictReply } from "./verdict-reply";

const OBSERVABLE: readonly string[] = ["external_reality", ...CHANNELS, "physical_effect"];

const SPLIT = `You break texts about a video into single statements, so that each can be checked by itself.

You are given one JSON object: "subject" is the person whom the texts are mainly about, and "texts" are the texts, each with a number. ${MATERIAL_ONLY}

- A statement claims one thing: one action, one expression, one sound, one thing said or one event.
- It can be understood alone. Name the person where the text has a pronoun or nobody.
- Keep every claim, in the text's own language, and keep quoted words exactly. Add nothing, and correct nothing.
- A claim that a text repeats is listed once. Every text yields at least one statement.

${ONE_OBJECT} {"statements": [{"text": the number of its text, "statement": "..."}]}`;

const VERIFY = `You check statements about a video against its frames and its subtitles. You cannot hear it.

After the frames comes one JSON object: "subject" and "moment" say whom and what time the question was about, "subtitles" are the spoken lines with their times in seconds, and "statements" are what to check, each with a number. ${MATERIAL_ONLY}

A statement's "about" says which part of the answer it comes from. A cause may lie before the moment and an effect after it, and either may concern someone else. Everything else is about the subject at the moment.

Give each statement one verdict:
- "supported": the frames or the subtitles bear it out.
- "misplaced": it happens in the video, but to another person or at another moment.
- "fabricated": the frames or the subtitles contradict it, or would show it if it happened and do not.
- "unverifiable": they cannot settle it, because it is off screen, hidden, between two frames, or can only be heard.

Judge only whether it happens, and not whether it is a good answer.

${ONE_OBJECT} {"verdicts": [{"statement": its number, "reason": "one short sentence", "verdict": "..."}]}`;

const splitReply = z.object({
  statements: z.array(z.object({ text: z.coerce.number(), statement: someText })),
});

const verifyReply = z.object({
  verdicts: z.array(verdictReply(SUPPORT_VERDICTS).and(z.object({ statement: z.coerce.number() }))),
});

export const support: SupportCheck = {
  promptVersion: "blueprint-support-1",

  claimsIn(line, answer) {
    return templateFields(line)
      .filter(({ key }) => OBSERVABLE.includes(key))
      .map(({ key, hint }) => ({ field: key, text: textIn(answer, key), hint }))
      .filter(({ text, hint }) => text !== "" && text !== `<${hint}>`)
      .map(({ field, text }) => ({ field, text }));
  },

  split: ({ person }, claims) => ({
    system: SPLIT,
    user: JSON.stringify({
      subject: person,
      texts: claims.map(({ field, text }, at) => ({ number: at + 1, about: field, text })),
    }),
    schema: z.strictObject({
      statements: z.array(z.strictObject({ text: z.number(), statement: z.string() })),
    }),
    read(json) {
      const statements = splitReply.safeParse(json).data?.statements;
      if (!statements) return { fault: 'Each of the "statements" needs a "text" number and a "statement".' };
      const stray = statements.find(({ text }) => claims[text - 1] === undefined);
      if (stray) return { fault: `There is no text ${stray.text}.` };
      const dropped = claims.findIndex((_, at) => !statements.some(({ text }) => text === at + 1));
      if (dropped >= 0) return { fault: `Text ${dropped + 1} has no statement.` };
      const value = claims.flatMap(({ field }, at) => {
        const own = statements.filter(({ text }) => text === at + 1).map(({ statement }) => statement);
        return [...new Set(own)].map((text) => ({ field, text }));
      });
      return { value, flaws: [] };
    },
  }),

  verify: ({ cues }, focus, statements) => ({
    system: VERIFY,
    user: JSON.stringify({
      subject: focus.person,
      moment: secondsOf(focus),
      subtitles: cues,
      statements: statements.map(({ field, text }, at) => ({ number: at + 1, about: field, text })),
    }),
    schema: z.strictObject({
      verdicts: z.array(
        z.strictObject({ statement: z.number(), reason: z.string(), verdict: z.enum(SUPPORT_VERDICTS) }),
      ),
    }),
    read(json) {
      const verdicts = verifyReply.safeParse(json).data?.verdicts;
      if (!verdicts) {
        return { fault: `Each of the "verdicts" needs a number, and one of ${SUPPORT_VERDICTS.join(", ")}.` };
      }
      const value = [];
      for (const [at, statement] of statements.entries()) {
        const [own, second] = verdicts.filter((each) => each.statement === at + 1);
        if (!own || second) return { fault: `Statement ${at + 1} needs exactly one verdict.` };
        value.push({ ...statement, verdict: own.verdict, reason: own.reason });
      }
      return { value, flaws: [] };
    },
  }),
};
