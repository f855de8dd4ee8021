import { useMemo, useState, useSyncExternalStore } from "react";
import { type AnswerSheet, type Intent, REMOVED, type SheetState } from "@/lib/client/answer-sheet";
import type { OpenAssignment } from "@/lib/client/open-assignment";
import { randomId } from "@/lib/client/random-id";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Answers } from "@/lib/protocols/edit";
import { type Field, fieldsOf, type FieldValue, type Form, type Values } from "@/lib/protocols/field";
import type { EpisodeContext, EpisodeSummary, Finding, Fix, Protocol } from "@/lib/protocols/protocol";
import { isShown, type Obstacle, obstaclesTo } from "@/lib/protocols/readiness";
import { protocolById } from "@/lib/protocols/registry";
import { peopleIn } from "@/lib/protocols/value";
import {
  type Annotation,
  sameVerdict,
  unjudgedFields,
  type Verdict,
  verdictFor,
  workingValues,
} from "@/lib/protocols/verdict";
import { entryTo, nextUnfinished, type Place, stepFrom } from "./cursor";

/** An episode with what the protocol makes of it as it stands. */
export interface Episode extends Annotation {
  number: number;
  values: Values;
  summary: EpisodeSummary;
  findings: Finding[];
  unjudged: Field[];
}

/** The workbench's state, and everything that can be done to it. */
export interface Desk extends SheetState {
  sheet: AnswerSheet;
  protocol: Protocol;
  context: EpisodeContext;
  form: Form;
  fields: Field[];
  episodes: Episode[];
  episode: Episode | undefined;
  /** A new object on every move, which is what brings the keyboard's focus along. */
  place: Place;
  editing: boolean;
  /** From the sheet itself, so it includes an edit made since the last render. */
  obstacles: () => Obstacle[];
  goTo: (place: Place, editing?: boolean) => void;
  closeEditor: () => void;
  /** Sets a verdict and moves on. */
  judge: (field: Field, verdict: Verdict | null) => void;
  moveOn: (field: Field) => void;
  /** Sets values and stays. */
  setValues: (changes: Fix["changes"]) => void;
  takeBack: (field: Field) => void;
  addEpisode: () => void;
  rejectEpisode: (reason: string | null) => void;
  removeEpisode: () => void;
  undo: () => void;
  redo: () => void;
}

function contextOf({ settings, clip }: AssignmentView, { roster }: Answers): EpisodeContext {
  return { settings, duration: clip.duration, roster, cues: clip.tracks.flatMap((track) => track.cues) };
}

function episodesOf(
  assignment: AssignmentView,
  answers: Answers,
  protocol: Protocol,
  fields: Field[],
): Episode[] {
  const context = contextOf(assignment, answers);
  return answers.annotations.filter(isShown).map((annotation, index) => {
    const values = workingValues(fields, annotation);
    const unjudged = unjudgedFields(fields, annotation);
    const draftedWithoutSound =
      assignment.drafter?.heardSound === false ? unjudged.map(({ key }) => key) : [];
    const findings = protocol.check(values, { ...context, draftedWithoutSound });
    return {
      ...annotation,
      number: index + 1,
      values,
      unjudged,
      findings,
      summary: protocol.summarize(values, context),
    };
  });
}

/** Someone whom a person names in a value of their own joins the roster. */
function intentsFor(answers: Answers, episodeId: string, field: Field, verdict: Verdict | null): Intent[] {
  const current = answers.annotations.find(({ id }) => id === episodeId)?.verdicts[field.key] ?? null;
  if (sameVerdict(current, verdict)) return [];
  const named = verdict && "value" in verdict ? peopleIn([field], { [field.key]: verdict.value }) : [];
  const newcomers = named.filter((id) => !answers.roster.some((person) => person.id === id));
  return [
    ...newcomers.map((label): Intent => ({ type: "addPerson", label })),
    { type: "verdict", episodeId, field: field.key, verdict },
  ];
}

export function verdictWith(episode: Episode, field: Field, value: FieldValue | undefined): Verdict | null {
  return verdictFor(episode.draft?.[field.key], value);
}

export function useDesk({ assignment, sheet }: OpenAssignment, firstEpisodeId: string | undefined): Desk {
  const state = useSyncExternalStore(sheet.subscribe, sheet.getState);
  const protocol = protocolById(assignment.protocol);
  const form = useMemo(() => protocol.form(assignment.settings), [protocol, assignment]);
  const fields = useMemo(() => fieldsOf(form), [form]);
  const episodes = useMemo(
    () => episodesOf(assignment, state.answers, protocol, fields),
    [assignment, state.answers, protocol, fields],
  );
  const [place, setPlace] = useState<Place>(() => {
    const first =
      episodes.find(({ id }) => id === firstEpisodeId) ??
      episodes.find((each) => each.rejection === null && each.unjudged.length > 0) ??
      episodes[0];
    return first ? entryTo(first, fields) : { episodeId: null, field: "" };
  });
  const [editing, setEditing] = useState(false);
  const episode = episodes.find(({ id }) => id === place.episodeId) ?? episodes.at(-1);

  const obstacles = (): Obstacle[] =>
    obstaclesTo(sheet.state.answers, protocol, contextOf(assignment, sheet.state.answers));

  function goTo(next: Place, edit = false): void {
    setPlace({ ...next });
    setEditing(edit);
  }

  /** Through a draft, to what is unfinished. Where a person is writing their own, simply to the next row. */
  function moveOn(field: Field | undefined): void {
    const annotation = sheet.state.answers.annotations.find(({ id }) => id === episode?.id);
    if (!annotation || !episode) return;
    const here = { episodeId: episode.id, field: field?.key ?? null };
    const isOwn = field && episode.unjudged.length === 0 && episode.draft?.[field.key] === undefined;
    const byRows = isOwn && field !== fields.at(-1);
    goTo(byRows ? stepFrom(here, fields, 1) : nextUnfinished(here, annotation, fields, obstacles()));
  }

  function setVerdicts(verdicts: [Field, Verdict | null][]): void {
    if (!episode) return;
    sheet.change(
      verdicts.flatMap(([field, verdict]) => intentsFor(sheet.state.answers, episode.id, field, verdict)),
    );
  }

  function revisit(intents: readonly Intent[]): void {
    const last = intents.findLast((intent) => "episodeId" in intent);
    if (last)
      goTo({
        episodeId: last.episodeId,
        field: last.type === "verdict" ? last.field : (fields[0]?.key ?? null),
      });
  }

  return {
    ...state,
    sheet,
    protocol,
    context: contextOf(assignment, state.answers),
    form,
    fields,
    episodes,
    episode,
    place,
    editing,
    obstacles,
    goTo,
    moveOn,
    closeEditor: () => setEditing(false),
    judge(field, verdict) {
      setVerdicts([[field, verdict]]);
      moveOn(field);
    },
    setValues(changes) {
      if (!episode) return;
      const changed = fields.filter(({ key }) => key in changes);
      setVerdicts(
        changed.map((field) => [field, verdictWith(episode, field, changes[field.key] ?? undefined)]),
      );
    },
    takeBack: (field) => setVerdicts([[field, null]]),
    addEpisode() {
      const episodeId = randomId();
      sheet.change([{ type: "addEpisode", episodeId }]);
      goTo({ episodeId, field: fields[0]?.key ?? null }, true);
    },
    rejectEpisode(reason) {
      if (!episode) return;
      sheet.change([{ type: "rejectEpisode", episodeId: episode.id, reason }]);
      if (reason === null) goTo(entryTo(episode, fields));
      else moveOn(undefined);
    },
    removeEpisode() {
      if (episode) sheet.change([{ type: "rejectEpisode", episodeId: episode.id, reason: REMOVED }]);
      goTo({ episodeId: null, field: fields[0]?.key ?? null });
    },
    undo: () => revisit(sheet.undo()),
    redo: () => revisit(sheet.redo()),
  };
}
