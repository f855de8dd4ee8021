import { z } from "zod";
import type { Observation } from "@/lib/protocols/reasoning";
import type { Footage, Query } from "@/lib/protocols/tracing";
import { describeCues } from "../prompt";
import { linesOf, ONE_OBJECT, type Phrasing, promptOf, secondsOf } from "./material";
import { ATTRIBUTE_PROMPT, OBSERVE_PROMPT, ROSTER_PROMPT } from "./prompts";
import { listIn, noList, peopleUnder, secondsIn, textIn } from "./read-parts";

const FEWEST_MOMENTS = 8;
const MOST_MOMENTS = 12;
/** A record that skips this share of the clip in one stretch does not cover it. */
const WIDEST_GAP = 0.25;

const EVIDENCE: Readonly<Record<Footage["picture"], string>> = {
  frames: "You are given still frames, each after its time, and no sound.",
  video: "You are given the video with its sound.",
  none: "You are given no picture and no sound, so report nothing that only they could tell.",
};

function aboutFootage({ duration, cues, picture }: Footage): Record<string, string> {
  return { duration: duration.toFixed(1), subtitles: describeCues(cues), evidence: EVIDENCE[picture] };
}

export function rosterQuery(phrasing: Phrasing, footage: Footage): Query<string[]> {
  const reply = `${ONE_OBJECT} {"roster": [a label for each person]}.`;
  return {
    ...promptOf(ROSTER_PROMPT, phrasing, { ...aboutFootage(footage), reply }),
    schema: z.strictObject({ roster: z.array(z.string()) }),
    read: (json) =>
      listIn(json, "roster") ? { value: peopleUnder(json, "roster", []), flaws: [] } : noList("roster"),
  };
}

function readAct(raw: unknown, roster: readonly string[]): string[] {
  const what = textIn(raw, "what");
  const time = secondsIn(raw, "time");
  const [person = "someone"] = peopleUnder(raw, "person", roster);
  return what && time !== undefined ? [`${time.toFixed(1)} s, ${person}: ${what}`] : [];
}

export function attributeQuery(
  phrasing: Phrasing,
  footage: Footage,
  roster: readonly string[],
): Query<string[]> {
  const reply = `${ONE_OBJECT} {"acts": [{"time": seconds, "person": a label, "what": the line in quotation marks, or the action}, in order of time]}.`;
  const act = z.strictObject({ time: z.number(), person: z.string(), what: z.string() });
  return {
    ...promptOf(ATTRIBUTE_PROMPT, phrasing, { ...aboutFootage(footage), roster: linesOf(roster), reply }),
    schema: z.strictObject({ acts: z.array(act) }),
    read(json) {
      const acts = listIn(json, "acts");
      return acts ? { value: acts.flatMap((raw) => readAct(raw, roster)), flaws: [] } : noList("acts");
    },
  };
}

function readMoment(raw: unknown, duration: number, roster: readonly string[]): Omit<Observation, "id">[] {
  const [start, end, text] = [secondsIn(raw, "start"), secondsIn(raw, "end"), textIn(raw, "content")];
  if (start === undefined || end === undefined || !text) return [];
  const within = { start: Math.max(start, 0), end: Math.min(end, duration) };
  if (within.end < within.start) return [];
  return [{ ...within, people: peopleUnder(raw, "present_characters", roster), text }];
}

function gapsIn(observations: readonly Observation[], duration: number): string[] {
  const gaps: string[] = [];
  let covered = 0;
  for (const { start, end } of [...observations, { start: duration, end: duration }]) {
    if (start - covered > duration * WIDEST_GAP) {
      gaps.push(`No moment covers ${secondsOf({ start: covered, end: start })}.`);
    }
    covered = Math.max(covered, end);
  }
  return gaps;
}

/** A moment is no shorter than the second between two frames. */
function momentCount(duration: number): string {
  const most = Math.min(MOST_MOMENTS, Math.max(1, Math.floor(duration)));
  return most > FEWEST_MOMENTS ? `${FEWEST_MOMENTS} to ${most}` : String(most);
}

export function observeQuery(
  phrasing: Phrasing,
  footage: Footage,
  roster: readonly string[],
  attribution: readonly string[],
): Query<Observation[]> {
  const { duration } = footage;
  const moment = z.strictObject({
    start: z.number(),
    end: z.number(),
    present_characters: z.array(z.string()),
    content: z.string(),
  });
  return {
    ...promptOf(OBSERVE_PROMPT, phrasing, {
      ...aboutFootage(footage),
      count: momentCount(duration),
      roster: linesOf(roster),
      attribution: linesOf(attribution),
      reply: `${ONE_OBJECT} {"moments": [{"start": seconds, "end": seconds, "present_characters": [labels], "content": text}, in order of time]}.`,
    }),
    schema: z.strictObject({ moments: z.array(moment) }),
    read(json) {
      const moments = listIn(json, "moments")?.flatMap((raw) => readMoment(raw, duration, roster));
      if (!moments) return noList("moments");
      if (moments.length === 0) {
        return { fault: 'The reply has no moment with "content", and a "start" and "end" within the clip.' };
      }
      const observations = moments
        .sort((a, b) => a.start - b.start)
        .map((seen, index) => ({ id: `o${index + 1}`, ...seen }));
      return { value: observations, flaws: gapsIn(observations, duration) };
    },
  };
}
