import type { Shortcut } from "@/components/ui/shortcuts";
import type { Field, Option } from "@/lib/protocols/field";
import { stepFrom } from "../cursor";
import { type Episode, verdictWith } from "../episodes";
import type { Desk } from "../use-desk";

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

/** The options that one key can choose from. */
export function quickOptions(
  { protocol, answers, context }: Desk,
  episode: Episode,
  field: Field,
): readonly Option[] {
  if (field.kind === "person") return answers.roster;
  return field.kind === "choice"
    ? (protocol.narrow(field.key, episode.values, context.settings)?.options ?? field.options)
    : [];
}

export function fieldKeys(desk: Desk, mayAcceptTogether: boolean, showHistory: () => void): Shortcut[] {
  const { openEpisode: episode, place, fields } = desk;
  const here = { episodeId: episode?.id ?? null, field: place.field };

  /** A key that acts on the field under the cursor, and does nothing without one. */
  function onField(act: (field: Field, episode: Episode, key: string) => void): Shortcut["run"] {
    return (key) => desk.field && episode && act(desk.field, episode, key);
  }

  function accept(field: Field, { unjudged, draft, values }: Episode): void {
    if (unjudged.includes(field)) desk.judge(field, { kind: "accepted" });
    else if (draft === null && values[field.key] === undefined) desk.goTo(here, true);
    else desk.moveOn(field);
  }

  function acceptComponent(field: Field, { unjudged }: Episode): void {
    const group = desk.form.flatMap((stage) => stage.groups).find((each) => each.fields.includes(field));
    desk.acceptTogether(unjudged.filter((each) => group?.fields.includes(each)));
  }

  function choose(field: Field, open: Episode, key: string): void {
    const option = quickOptions(desk, open, field)[Number(key) - 1];
    if (option) desk.judge(field, verdictWith(open, field, option.id));
  }

  function applyFix(): void {
    const fixable = episode?.findings.filter(({ fixes }) => fixes.length > 0) ?? [];
    const fix = (fixable.find((finding) => finding.field === place.field) ?? fixable[0])?.fixes[0];
    if (fix) desk.setValues(fix.changes);
  }

  const together: Shortcut = {
    keys: ["shift+enter"],
    shown: "Shift Enter",
    does: "Accept the rest of this component",
    run: onField(acceptComponent),
  };
  return [
    { keys: ["enter"], shown: "Enter", does: "Accept and move on", hint: "accept", run: onField(accept) },
    ...(mayAcceptTogether ? [together] : []),
    {
      keys: ["e"],
      shown: "E",
      does: "Correct it, or fill it in",
      hint: "edit",
      run: onField(() => desk.goTo(here, true)),
    },
    {
      keys: ["x"],
      shown: "X",
      does: "Reject and move on",
      hint: "no evidence",
      run: onField((field, open) => desk.judge(field, verdictWith(open, field, undefined))),
    },
    { keys: DIGITS, shown: "1–9", does: "Choose a label or a person", hint: "choose", run: onField(choose) },
    {
      keys: ["arrowup", "arrowdown", "k", "j"],
      shown: "↑ ↓",
      does: "Previous or next (also K, J)",
      hint: "field",
      repeats: true,
      run: (key) => episode && desk.goTo(stepFrom(here, fields, key === "arrowup" || key === "k" ? -1 : 1)),
    },
    {
      keys: ["backspace"],
      shown: "Backspace",
      does: "Take the verdict back",
      run: onField((field) => desk.setVerdict(field, null)),
    },
    { keys: ["f"], shown: "F", does: "Apply the first fix on offer", run: applyFix },
    { keys: ["h"], shown: "H", does: "Its history", run: onField(showHistory) },
  ];
}
