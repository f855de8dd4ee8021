import type { Field, Option, Person, Span } from "@/lib/protocols/field";
import { asSpan } from "@/lib/protocols/value";
import { type Playback, playbackShortcuts } from "../player/playback";
import type { Shortcut } from "../ui/shortcuts";
import { entryTo, stepFrom } from "./cursor";
import { type Desk, verdictWith } from "./use-desk";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
/** How long an anchor is until its other end is set. */
const FIRST_ANCHOR_SECONDS = 3;

/** The options that one key can choose from. */
export function quickOptions(field: Field, roster: readonly Person[]): readonly Option[] {
  if (field.kind === "person") return roster;
  return field.kind === "choice" ? field.options : [];
}

export function spanWithEdge(
  span: Span | undefined,
  edge: "start" | "end",
  time: number,
  duration: number,
): Span {
  const at = Math.min(Math.round(time * 10) / 10, duration);
  if (edge === "start") {
    return {
      ...span,
      start: at,
      end: span && span.end > at ? span.end : Math.min(at + FIRST_ANCHOR_SECONDS, duration),
    };
  }
  return {
    ...span,
    end: at,
    start: span && span.start < at ? span.start : Math.max(at - FIRST_ANCHOR_SECONDS, 0),
  };
}

function fieldShortcuts(desk: Desk, playback: Playback): Shortcut[] {
  const { place, fields } = desk;
  const episode =
    desk.episode?.rejection === null && desk.answers.unsuitable === null ? desk.episode : undefined;
  const field = episode && fields.find(({ key }) => key === place.field);
  const here = { episodeId: episode?.id ?? null, field: place.field };

  function accept(): void {
    if (!field) return;
    if (episode.unjudged.includes(field)) desk.judge(field, { kind: "accepted" });
    else if (episode.draft === null && episode.values[field.key] === undefined) desk.goTo(here, true);
    else desk.moveOn(field);
  }

  function choose(key: string): void {
    const option = field && quickOptions(field, desk.answers.roster)[Number(key) - 1];
    if (option) desk.judge(field, verdictWith(episode, field, option.id));
  }

  function setAnchorEdge(key: string): void {
    const anchor = fields.find(({ kind }) => kind === "span");
    if (!episode || !anchor) return;
    const span = asSpan(episode.values[anchor.key]);
    const edge = key === "[" ? "start" : "end";
    desk.setValues({
      [anchor.key]: spanWithEdge(span, edge, playback.state.time, desk.context.duration ?? Infinity),
    });
  }

  function applyFix(): void {
    const fixable = episode?.findings.filter(({ fixes }) => fixes.length > 0) ?? [];
    const fix = (fixable.find((finding) => finding.field === place.field) ?? fixable[0])?.fixes[0];
    if (fix) desk.setValues(fix.changes);
  }

  return [
    { keys: ["enter"], shown: "Enter", does: "Accept the draft and move on", hint: "accept", run: accept },
    {
      keys: ["e"],
      shown: "E",
      does: "Correct the field, or fill it in",
      hint: "edit",
      run: () => field && desk.goTo(here, true),
    },
    {
      keys: ["x"],
      shown: "X",
      does: "No evidence: reject and move on",
      hint: "no evidence",
      run: () => field && desk.judge(field, verdictWith(episode, field, undefined)),
    },
    { keys: DIGITS, shown: "1–9", does: "Choose a label or a person", hint: "choose", run: choose },
    {
      keys: ["arrowup", "arrowdown", "k", "j"],
      shown: "↑ ↓",
      does: "Previous or next field (also K, J)",
      hint: "field",
      repeats: true,
      run: (key) => episode && desk.goTo(stepFrom(here, fields, key === "arrowup" || key === "k" ? -1 : 1)),
    },
    {
      keys: ["backspace"],
      shown: "Backspace",
      does: "Take the verdict back",
      run: () => field && desk.takeBack(field),
    },
    { keys: ["f"], shown: "F", does: "Apply the first fix on offer", run: applyFix },
    {
      keys: ["[", "]"],
      shown: "[ ]",
      does: "Start or end the anchor at the playhead",
      hint: "set anchor",
      run: setAnchorEdge,
    },
  ];
}

export interface DeskCommands {
  submit: () => void;
  rejectEpisode: () => void;
  markUnsuitable: () => void;
}

export function deskShortcuts(desk: Desk, playback: Playback, commands: DeskCommands): Shortcut[] {
  function switchEpisode(key: string): void {
    const next = desk.episodes[(desk.episode?.number ?? 0) - 1 + (key === "," ? -1 : 1)];
    if (next) desk.goTo(entryTo(next, desk.fields));
  }

  return [
    ...fieldShortcuts(desk, playback),
    ...playbackShortcuts(playback, desk.episode?.summary.span),
    { keys: [",", "."], shown: ", .", does: "Previous or next chain", run: switchEpisode },
    {
      keys: ["n"],
      shown: "N",
      does: "Add a missed chain",
      run: () => desk.answers.unsuitable ?? desk.addEpisode(),
    },
    {
      keys: ["shift+x"],
      shown: "Shift X",
      does: "Reject the chain, or restore it",
      run: commands.rejectEpisode,
    },
    {
      keys: ["shift+u"],
      shown: "Shift U",
      does: "Mark the clip unsuitable, or suitable",
      run: commands.markUnsuitable,
    },
    { keys: ["mod+z"], shown: "Ctrl Z", does: "Undo", hint: "undo", run: desk.undo },
    { keys: ["mod+shift+z", "mod+y"], shown: "Ctrl Shift Z", does: "Redo", run: desk.redo },
    {
      keys: ["mod+enter"],
      shown: "Ctrl Enter",
      does: "Submit the clip",
      hint: "submit",
      run: commands.submit,
    },
  ];
}
