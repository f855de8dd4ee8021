import { useMemo, useState, useSyncExternalStore } from "react";
import type { AnswerSheet, SheetState } from "@/lib/client/answer-sheet";
import { halfTyped } from "@/lib/client/half-typed";
import { randomId } from "@/lib/client/random-id";
import type { OpenAssignment } from "@/lib/client/sitting";
import { type Intent, REMOVED } from "@/lib/client/undo";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { TrackView } from "@/lib/pipeline/clip";
import { withMerges } from "@/lib/protocols/answers";
import { type Field, fieldsOf, type Form } from "@/lib/protocols/field";
import type { EpisodeContext, Fix, Protocol } from "@/lib/protocols/protocol";
import { type Obstacle, obstaclesTo } from "@/lib/protocols/readiness";
import { protocolById } from "@/lib/protocols/registry";
import { newPersonId } from "@/lib/protocols/roster";
import { fixedCues, fixesOf } from "@/lib/protocols/track-fixes";
import { sameValue } from "@/lib/protocols/value";
import { type Evidence, sameVerdict, valueUnder, type Verdict } from "@/lib/protocols/verdict";
import { type Grounds, groundsAt } from "../reasoning/grounds";
import { entryTo, nextUnfinished, type Place, stepFrom } from "./cursor";
import { type Episode, episodesOf, verdictWith } from "./episodes";

/** The workbench's state, and everything that can be done to it. Its `answers` have merged people as one. */
export interface Desk extends SheetState {
  assignment: AssignmentView;
  sheet: AnswerSheet;
  protocol: Protocol;
  context: EpisodeContext;
  form: Form;
  fields: Field[];
  /** With this person's fixes. */
  tracks: TrackView[];
  episodes: Episode[];
  episode: Episode | undefined;
  /** The same, unless it is rejected or the clip is unsuitable. */
  openEpisode: Episode | undefined;
  /** The field of the open episode that the cursor is on. */
  field: Field | undefined;
  grounds: Grounds;
  /** A new object on every move, which is what brings the keyboard's focus along. */
  place: Place;
  editing: boolean;
  /** From the sheet itself, so it includes an edit made since the last render. */
  obstacles: () => Obstacle[];
  goTo: (place: Place, editing?: boolean) => void;
  closeEditor: () => void;
  /** Sets a verdict and moves on. */
  judge: (field: Field, verdict: Verdict | null) => void;
  /** Sets a verdict and stays. */
  setVerdict: (field: Field, verdict: Verdict | null) => void;
  acceptTogether: (fields: readonly Field[]) => void;
  moveOn: (field: Field) => void;
  setValues: (changes: Fix["changes"]) => void;
  cite: (field: Field, evidence: readonly Evidence[], cited: boolean) => void;
  /** Returns the new person's id. */
  addPerson: (label: string) => string;
  addEpisode: () => void;
  rejectEpisode: (reason: string | null) => void;
  removeEpisode: () => void;
  undo: () => void;
  redo: () => void;
}

interface Cursor {
  place: Place;
  editing: boolean;
}

/** Where text was left half-typed; else the episode asked for, or the first with a draft to check. */
function firstCursor(
  assignmentId: string,
  episodes: Episode[],
  fields: Field[],
  askedFor: string | undefined,
): Cursor {
  const kept = episodes.filter((episode) => episode.rejection === null);
  const typed = kept
    .flatMap(({ id }) => fields.map(({ key }) => ({ episodeId: id, field: key })))
    .find((place) => halfTyped({ assignmentId, ...place }) !== undefined);
  if (typed) return { place: typed, editing: true };
  const first =
    episodes.find(({ id }) => id === askedFor) ??
    kept.find(({ unjudged }) => unjudged.length > 0) ??
    episodes[0];
  return {
    place: first ? entryTo(first, fields) : { episodeId: null, field: fields[0]?.key ?? null },
    editing: false,
  };
}

function useReading({
  assignment,
  sheet,
}: OpenAssignment): Pick<
  Desk,
  keyof SheetState | "protocol" | "form" | "fields" | "tracks" | "context" | "episodes"
> {
  const state = useSyncExternalStore(sheet.subscribe, sheet.getState);
  const { settings, clip, drafter, reasoning } = assignment;
  const protocol = protocolById(assignment.protocol);
  const form = useMemo(() => protocol.form(settings), [protocol, settings]);
  const fields = useMemo(() => fieldsOf(form), [form]);
  const answers = useMemo(() => withMerges(state.answers, fields), [state.answers, fields]);
  const { roster, trackFixes } = answers;
  const tracks = useMemo(
    () =>
      clip.tracks.map((track) => ({ ...track, cues: fixedCues(track.cues, fixesOf(trackFixes, track.id)) })),
    [clip, trackFixes],
  );
  const context = useMemo(
    () => ({ settings, duration: clip.duration, roster, cues: tracks.flatMap((track) => track.cues) }),
    [settings, clip, roster, tracks],
  );
  const episodes = useMemo(
    () => episodesOf(answers, { protocol, fields, context, drafter, reasoning }),
    [answers, protocol, fields, context, drafter, reasoning],
  );
  return { ...state, answers, protocol, form, fields, tracks, context, episodes };
}

export function useDesk(open: OpenAssignment, firstEpisodeId: string | undefined): Desk {
  const { assignment, sheet } = open;
  const reading = useReading(open);
  const { protocol, fields, context, episodes } = reading;
  const [{ place, editing }, setCursor] = useState(() =>
    firstCursor(assignment.id, episodes, fields, firstEpisodeId),
  );
  const episode = episodes.find(({ id }) => id === place.episodeId) ?? episodes.at(-1);
  const openEpisode =
    episode?.rejection === null && reading.answers.unsuitable === null ? episode : undefined;
  const firstField = fields[0]?.key ?? null;

  const obstacles = (): Obstacle[] => obstaclesTo(withMerges(sheet.state.answers, fields), protocol, context);
  const goTo = (next: Place, edit = false): void => setCursor({ place: { ...next }, editing: edit });

  /** Through a draft, to what is unfinished. Where a person is writing their own, simply to the next row. */
  function moveOn(field: Field | undefined): void {
    const annotation = sheet.state.answers.annotations.find(({ id }) => id === episode?.id);
    if (!annotation || !episode) return;
    const here = { episodeId: episode.id, field: field?.key ?? null };
    const isOwn = field && episode.unjudged.length === 0 && episode.draft?.[field.key] === undefined;
    const byRows = field && (assignment.blind || isOwn) && field !== fields.at(-1);
    goTo(byRows ? stepFrom(here, fields, 1) : nextUnfinished(here, annotation, fields, obstacles));
  }

  function intentsFor(field: Field, verdict: Verdict | null): Intent[] {
    const stored =
      sheet.state.answers.annotations.find(({ id }) => id === episode?.id)?.verdicts[field.key] ?? null;
    return episode && !sameVerdict(stored, verdict)
      ? [{ type: "verdict", episodeId: episode.id, field: field.key, verdict }]
      : [];
  }

  function intentsForValues(changes: Fix["changes"]): Intent[] {
    const changed = fields.filter(({ key }) => key in changes);
    return episode
      ? changed.flatMap((field) =>
          intentsFor(field, verdictWith(episode, field, changes[field.key] ?? undefined)),
        )
      : [];
  }

  /** With whatever follows from a new value, as one step for undo. */
  function setVerdict(field: Field, verdict: Verdict | null): void {
    const value = verdict ? valueUnder(verdict, episode?.draft?.[field.key]) : undefined;
    const isNew = value !== undefined && !sameValue(value, episode?.values[field.key]);
    const following = isNew
      ? protocol.follow(field.key, { ...episode?.values, [field.key]: value }, context.settings)
      : {};
    sheet.change([...intentsFor(field, verdict), ...intentsForValues(following)]);
  }

  function revisit(intents: readonly Intent[]): void {
    const touched = intents.flatMap((intent) =>
      "episodeId" in intent ? [{ field: firstField, ...intent }] : [],
    );
    const first = fields.flatMap(({ key }) => touched.filter(({ field }) => field === key))[0];
    if (first) goTo({ episodeId: first.episodeId, field: first.field });
  }

  return {
    ...reading,
    assignment,
    sheet,
    episode,
    openEpisode,
    field: openEpisode && fields.find(({ key }) => key === place.field),
    grounds: groundsAt(assignment.reasoning, episode?.id, place.field ?? undefined),
    place,
    editing,
    obstacles,
    goTo,
    moveOn,
    setVerdict,
    closeEditor: () => setCursor((cursor) => ({ ...cursor, editing: false })),
    judge(field, verdict) {
      setVerdict(field, verdict);
      moveOn(field);
    },
    acceptTogether(together) {
      const intents = together.flatMap((field) => intentsFor(field, { kind: "accepted" }));
      sheet.change(intents.map((intent) => ({ ...intent, together: true })));
      moveOn(together.at(-1));
    },
    setValues: (changes) => sheet.change(intentsForValues(changes)),
    cite({ key: field }, stretches, cited) {
      if (episode)
        sheet.change(
          stretches.map((evidence) => ({ type: "evidence", episodeId: episode.id, field, evidence, cited })),
        );
    },
    addPerson(label) {
      const id = newPersonId(sheet.state.answers.roster, label);
      sheet.change([{ type: "addPerson", id, label }]);
      return id;
    },
    addEpisode() {
      const episodeId = randomId();
      sheet.change([{ type: "addEpisode", episodeId }]);
      goTo({ episodeId, field: firstField }, true);
    },
    rejectEpisode(reason) {
      if (!episode) return;
      sheet.change([{ type: "rejectEpisode", episodeId: episode.id, reason }]);
      if (reason === null) goTo(entryTo(episode, fields));
      else moveOn(undefined);
    },
    removeEpisode() {
      if (episode) sheet.change([{ type: "rejectEpisode", episodeId: episode.id, reason: REMOVED }]);
      goTo({ episodeId: null, field: firstField });
    },
    undo: () => revisit(sheet.undo()),
    redo: () => revisit(sheet.redo()),
  };
}
