import type { Playback } from "@/components/player/playback";
import type { Shortcut } from "@/components/ui/shortcuts";
import { asSpan, asText, MAX_TEXT_LENGTH } from "@/lib/protocols/value";
import type { Evidence } from "@/lib/protocols/verdict";
import { anchorField, spanOfLines, spanWithEdge } from "../anchor";
import type { Transcript } from "../subtitles/use-transcript";
import type { Desk } from "../use-desk";

/** What C cites where no line is selected or spoken. */
const MOMENT_SECONDS = 2;

/** The ways in which the clip goes into the form. The subtitle card has a button for each of the first three. */
export interface Quoting {
  anchorOnLines: () => void;
  citeLines: () => void;
  quoteWords: () => void;
  anchorEdge: (edge: "start" | "end") => void;
  /** Cites from `start` to the playhead. */
  citeSince: (start: number) => void;
}

export function quotingOn(desk: Desk, transcript: Transcript, playback: Playback): Quoting {
  const { openEpisode: episode, context } = desk;
  const anchor = anchorField(desk.fields);
  const { duration } = desk.assignment.clip;
  const now = (): number => Math.round(playback.state.time * 10) / 10;

  function cite(evidence: Evidence[]): void {
    if (desk.field) desk.cite(desk.field, evidence, true);
  }

  return {
    anchorOnLines() {
      const span = anchor && spanOfLines(anchor, transcript.takeLines(), context);
      if (episode && span) desk.setValues({ [anchor.key]: span });
    },
    citeLines() {
      const lines = transcript.takeLines().map(({ start, end, text }) => ({ start, end, text }));
      cite(
        lines.length > 0
          ? lines
          : [{ start: now(), end: Math.max(now(), Math.min(now() + MOMENT_SECONDS, duration)) }],
      );
    },
    quoteWords() {
      const field = desk.fields.find((each) => each.kind === "text" && each.quotesSpeech);
      const words = transcript.takeWords();
      if (!episode || !field || words === "") return;
      // They replace a draft that nobody has vouched for, and are added to anything else.
      const before = episode.unjudged.includes(field) ? undefined : asText(episode.values[field.key]);
      desk.setValues({
        [field.key]: [before, `"${words}"`].filter(Boolean).join(" ").slice(0, MAX_TEXT_LENGTH),
      });
    },
    anchorEdge(edge) {
      if (!episode || !anchor) return;
      desk.setValues({
        [anchor.key]: spanWithEdge(asSpan(episode.values[anchor.key]), edge, playback.state.time, duration),
      });
    },
    citeSince: (start) => cite([{ start: Math.min(start, now()), end: Math.max(start, now()) }]),
  };
}

export interface OpenStretch {
  /** Where I was pressed. */
  start: number | undefined;
  set: (start: number | undefined) => void;
}

export function evidenceKeys(
  desk: Desk,
  quoting: Quoting,
  playback: Playback,
  stretch: OpenStretch,
): Shortcut[] {
  function markStretch(key: string): void {
    if (key === "o" && stretch.start !== undefined) quoting.citeSince(stretch.start);
    stretch.set(key === "i" ? Math.round(playback.state.time * 10) / 10 : undefined);
  }

  function clear(): void {
    if (desk.field) desk.cite(desk.field, desk.openEpisode?.evidence[desk.field.key] ?? [], false);
  }

  return [
    {
      keys: ["[", "]"],
      shown: "[ ]",
      does: "Start or end the anchor here",
      hint: "set anchor",
      run: (key) => quoting.anchorEdge(key === "[" ? "start" : "end"),
    },
    { keys: ["a"], shown: "A", does: "Anchor on the selected lines", run: quoting.anchorOnLines },
    { keys: ["w"], shown: "W", does: "Quote the selected words", run: quoting.quoteWords },
    { keys: ["c"], shown: "C", does: "Cite the lines, or this moment", hint: "cite", run: quoting.citeLines },
    { keys: ["i", "o"], shown: "I, then O", does: "Cite from here to there", run: markStretch },
    { keys: ["shift+c"], shown: "Shift C", does: "Clear the field's evidence", run: clear },
  ];
}
