import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form, type FormValues, TextField } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { Intent } from "@/lib/client/undo";
import { counted } from "@/lib/formats/count";
import { parseTime } from "@/lib/formats/time";
import type { TrackView } from "@/lib/pipeline/clip";
import { fixesOf, shifted } from "@/lib/protocols/track-fixes";
import type { Evidence } from "@/lib/protocols/verdict";
import { anchorField, movingAnchor } from "../anchor";
import type { Desk } from "../use-desk";

const MAX_SHIFT_SECONDS = 24 * 3600;

/** Cited lines go wherever their lines go. */
function movingCitedLines({ episodes }: Desk, { cues }: TrackView, seconds: number): Intent[] {
  const isLine = ({ start, text }: Evidence): boolean =>
    cues.some((cue) => cue.start === start && cue.text === text);
  return episodes.flatMap(({ id: episodeId, evidence: all }) =>
    Object.entries(all).flatMap(([field, cited = []]) =>
      cited.filter(isLine).flatMap((evidence): Intent[] => [
        { type: "evidence", episodeId, field, evidence, cited: false },
        { type: "evidence", episodeId, field, evidence: shifted(evidence, seconds), cited: true },
      ]),
    ),
  );
}

export function ShiftDialog({
  desk,
  track,
  onClose,
}: {
  desk: Desk;
  track: TrackView;
  onClose: () => void;
}): ReactNode {
  const [isWrong, setWrong] = useState(false);
  const { offset } = fixesOf(desk.answers.trackFixes, track.id);
  const anchor = anchorField(desk.fields);
  const anchored = desk.episodes.filter((episode) => episode.rejection === null && episode.summary.span);

  function shift(values: FormValues): void {
    const seconds = parseTime(
      values
        .text("seconds")
        .replace(/^\s*\+/, "")
        .replace("−", "-"),
    );
    if (seconds === undefined || Math.abs(offset + seconds) > MAX_SHIFT_SECONDS) {
      setWrong(true);
      return;
    }
    onClose();
    if (seconds === 0) return;
    const moved =
      anchor && values.text("anchors")
        ? anchored.flatMap((episode) => movingAnchor(episode, anchor, (span) => shifted(span, seconds)))
        : [];
    const total = Math.round((offset + seconds) * 1000) / 1000;
    desk.sheet.change([
      { type: "shiftTrack", trackId: track.id, offset: total },
      ...movingCitedLines(desk, track, seconds),
      ...moved,
    ]);
  }

  return (
    <Dialog
      title="Shift the subtitles"
      intro="For a track that is early or late throughout. The original is kept."
      onClose={onClose}
    >
      <Form onSubmit={shift}>
        <TextField
          name="seconds"
          label="Seconds"
          required
          autoComplete="off"
          hint={`1.5 shows every line later, -1.5 earlier.${offset === 0 ? "" : ` So far they are shifted by ${offset}.`}`}
        />
        {anchored.length > 0 && (
          <label className="flex min-h-6 items-center gap-2 text-sm">
            <input type="checkbox" name="anchors" className="size-4" />
            Move the {counted(anchored.length, "anchor")} too
          </label>
        )}
        {isWrong && <Notice tone="bad">Enter a number of seconds, such as 1.5 or -0.8.</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Shift
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
