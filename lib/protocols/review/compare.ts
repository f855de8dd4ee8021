import { fieldsOf, type Person, type Values } from "../field";
import type { EpisodeContext, Protocol } from "../protocol";
import type { SubmittedAnswers, SubmittedEpisode } from "../submitted";
import type { TrackFixes } from "../track-fixes";
import { combineRosters, combineTrackFixes } from "./combine";
import { compareEpisode, type EpisodeComparison, reasonIn } from "./compare-episode";
import { type Choices, pointOn, WHOLE_ITEM } from "./points";

/** One set of answers that has a say on an item: a person's, or what was verified before. */
export interface Voice {
  id: string;
  answers: SubmittedAnswers;
}

export interface Case {
  voices: readonly Voice[];
  /** Every episode that a voice may name, in the order to show them. */
  episodes: readonly { id: string; draft: Values | null }[];
  /** The people as they were named before these voices. */
  roster: readonly Person[];
  /** The parts that a lead has to pass even where nobody differs. */
  mustSee: readonly string[];
}

export interface Part {
  id: string;
  disputed: string[];
  unsettled: string[];
  /** False where it is verified by itself. */
  needsLead: boolean;
  isDone: boolean;
}

export interface Comparison {
  /** While this part is not done, no episode is. */
  item: Part;
  unsuitable: string | null;
  roster: Person[];
  trackFixes: TrackFixes[];
  episodes: (EpisodeComparison & Part)[];
  /** Added episodes that may be one: the same person's, at an overlapping moment, from different voices. */
  mergeOffers: { id: string; into: string }[];
}

/** Follows merges to their end. A ring of them, which no screen offers, ends where it began. */
export function mergedEpisodeId(choices: Choices, id: string, passed: readonly string[] = []): string {
  const into = reasonIn(choices, pointOn(id, "same"));
  return into && !passed.includes(id) ? mergedEpisodeId(choices, into, [...passed, id]) : id;
}

/** A voice's word on an episode, which may be under the id of one that was merged into it. */
export function sayingOn({ answers }: Voice, id: string, choices: Choices): SubmittedEpisode | undefined {
  if (answers.unsuitable !== null) return undefined;
  const theirs = answers.episodes.filter((episode) => mergedEpisodeId(choices, episode.id) === id);
  return theirs.find(({ rejection }) => rejection === null) ?? theirs[0];
}

function partOf(id: string, disputed: string[], isAskedFor: boolean, choices: Choices): Part {
  const unsettled = disputed.filter((point) => !choices[point]);
  const needsLead = disputed.length > 0 || isAskedFor;
  const isPassed = choices[pointOn(id, "verified")] !== undefined && unsettled.length === 0;
  return { id, disputed, unsettled, needsLead, isDone: !needsLead || isPassed };
}

function chosenFirst(voices: readonly Voice[], choices: Choices, point: string): SubmittedAnswers[] {
  const isChosen = ({ id }: Voice): number => Number(id === choices[point]?.value);
  return voices.toSorted((a, b) => isChosen(b) - isChosen(a)).map(({ answers }) => answers);
}

function findMergeOffers(
  added: readonly EpisodeComparison[],
  protocol: Protocol,
  context: EpisodeContext,
): Comparison["mergeOffers"] {
  const seen = added.flatMap(({ id, keepers }) => {
    const [first] = keepers.values();
    const { person, span } = first ? protocol.summarize(first.values, context) : {};
    return person && span ? [{ id, keepers, person: person.toLowerCase(), span }] : [];
  });
  return seen.flatMap((later, index) => {
    const earlier = seen
      .slice(0, index)
      .find(
        ({ person, span, keepers }) =>
          person === later.person &&
          Math.max(span.start, later.span.start) <= Math.min(span.end, later.span.end) &&
          !Array.from(keepers.keys()).some((voiceId) => later.keepers.has(voiceId)),
      );
    return earlier ? [{ id: later.id, into: earlier.id }] : [];
  });
}

/** Where the voices on an item agree and differ, and what follows from a lead's choices so far. */
export function compare(
  { voices, episodes, roster: base, mustSee }: Case,
  choices: Choices,
  protocol: Protocol,
  context: EpisodeContext,
): Comparison {
  const suitable = pointOn(WHOLE_ITEM, "suitable");
  const people = pointOn(WHOLE_ITEM, "people");
  const subtitles = pointOn(WHOLE_ITEM, "subtitles");
  const usable = voices.filter(({ answers }) => answers.unsuitable === null);
  const isDivided = usable.length > 0 && usable.length < voices.length;
  const unsuitable = usable.length === 0 ? voices[0]?.answers.unsuitable : reasonIn(choices, suitable);
  const roster = combineRosters(
    base,
    chosenFirst(voices, choices, people).map((answers) => answers.roster),
  );
  const fixes = combineTrackFixes(
    chosenFirst(voices, choices, subtitles).map((answers) => answers.trackFixes),
  );
  const disputed = [isDivided && suitable, roster.clashes && people, fixes.clashes && subtitles];
  const isAskedFor = mustSee.includes(WHOLE_ITEM) || choices[suitable] !== undefined;
  const item = partOf(
    WHOLE_ITEM,
    disputed.filter((point) => point !== false),
    isAskedFor,
    choices,
  );

  const fields = fieldsOf(protocol.form(context.settings));
  const compared = (unsuitable ? [] : episodes).flatMap(({ id, draft }) => {
    const sayings = new Map(usable.map((voice) => [voice.id, sayingOn(voice, id, choices)]));
    const episode = compareEpisode(id, sayings, fields, choices);
    if (!draft && episode.keepers.size === 0) return [];
    // Whoever found the item unsuitable has not looked at its episodes, so those have not been agreed on.
    const part = partOf(id, episode.disputed, isDivided || episode.isRuled || mustSee.includes(id), choices);
    return [{ ...episode, ...part, isDone: part.isDone && item.isDone, isAdded: !draft }];
  });
  const added = compared.filter(({ isAdded }) => isAdded);
  const offers = findMergeOffers(added, protocol, { ...context, roster: roster.result });
  return {
    item,
    unsuitable: unsuitable ?? null,
    roster: roster.result,
    trackFixes: fixes.result,
    episodes: compared,
    mergeOffers: offers.filter(({ id }) => !choices[pointOn(id, "same")]),
  };
}

/** The parts that still wait for a lead. */
export function openParts({ item, episodes }: Comparison): Part[] {
  return [item, ...episodes].filter(({ needsLead, isDone }) => needsLead && !isDone);
}
