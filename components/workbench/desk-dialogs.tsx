import type { ReactNode } from "react";
import type { TrackView } from "@/lib/pipeline/clip";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { Playback } from "../player/playback";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { ReasonDialog } from "../ui/reason-dialog";
import { useLater } from "../ui/use-later";
import { anchorField } from "./anchor";
import { SkipDialog } from "./skip-dialog";
import type { Commands } from "./use-commands";
import type { Desk } from "./use-desk";

const loadGuidelines = (): Promise<typeof import("../guidelines/guidelines-dialog")> =>
  import("../guidelines/guidelines-dialog");
const loadHistory = (): Promise<typeof import("../history/history-dialog")> =>
  import("../history/history-dialog");
const loadShift = (): Promise<typeof import("./subtitles/shift-dialog")> =>
  import("./subtitles/shift-dialog");

const REJECTION = {
  title: "Reject this chain",
  intro: "For a chain that cannot be saved by correcting its fields. Why?",
  verb: "Reject",
  reasons: [
    "The clip shows no such feeling",
    "It repeats another chain",
    "Wrong person or moment",
    "Too little evidence to tell",
  ],
};

const UNSUITABLE = {
  title: "Mark this clip unsuitable",
  intro: "It will yield no chains. Why?",
  verb: "Mark",
  reasons: [
    "No emotional episode in it",
    "A reaction without its cause",
    "A monologue, or exposition only",
    "A highly stylised performance",
    "The video, sound or subtitles are faulty",
  ],
};

const SKIP_REASONS = [
  "I do not understand its language",
  "I am unsure how to judge it",
  "I would rather not watch it",
  "It does not play for me",
];

interface Props {
  project: ProjectView;
  desk: Desk;
  commands: Commands;
  playback: Playback;
  track: TrackView | undefined;
}

function UnplayedDialog({ desk, commands, playback }: Props): ReactNode {
  const unplayed = commands.unplayed();
  const [first] = unplayed;

  function play(): void {
    commands.ask(undefined);
    if (!first?.summary.span) return;
    desk.goTo({ episodeId: first.id, field: anchorField(desk.fields)?.key ?? null });
    playback.playStretches(first.summary.span);
  }

  return (
    <Dialog
      title={`You have not played the anchor of chain ${unplayed.map(({ number }) => number).join(", ")}`}
      intro="A draft can describe what never happens on screen."
      onClose={() => commands.ask(undefined)}
    >
      <DialogActions>
        <Button variant="primary" onClick={play}>
          Play it
        </Button>
        <Button onClick={() => commands.finish({ type: "submit" })}>Submit anyway</Button>
      </DialogActions>
    </Dialog>
  );
}

export function DeskDialogs(props: Props): ReactNode {
  const { project, desk, commands, track } = props;
  const { assignment, episode, field } = desk;
  const guidelines = useLater(loadGuidelines);
  const history = useLater(loadHistory);
  const shift = useLater(loadShift);
  const onClose = (): void => commands.ask(undefined);
  const skip = (reason: string): void => commands.finish({ type: "skip", reason });

  switch (commands.asking) {
    case undefined:
      return null;
    case "rejection":
      return <ReasonDialog {...REJECTION} onChoose={desk.rejectEpisode} onClose={onClose} />;
    case "unsuitable":
      return <ReasonDialog {...UNSUITABLE} onChoose={commands.setUnsuitable} onClose={onClose} />;
    case "skip":
      return (
        <SkipDialog
          noun={desk.protocol.nouns.item}
          isRevision={assignment.kind === "revision"}
          reasons={SKIP_REASONS}
          onSkip={skip}
          onClose={onClose}
        />
      );
    case "unplayed":
      return <UnplayedDialog {...props} />;
    case "shift":
      return track && shift && <shift.ShiftDialog desk={desk} track={track} onClose={onClose} />;
    case "guidelines":
      return guidelines && <guidelines.GuidelinesDialog project={project} onClose={onClose} />;
    case "history":
      if (!history || !episode || !field) return null;
      return (
        <history.HistoryDialog
          assignmentId={assignment.id}
          episodeId={episode.id}
          field={field}
          draft={episode.draft?.[field.key]}
          roster={desk.sheet.state.answers.roster}
          flush={() => desk.sheet.outbox.flush()}
          onRestore={(verdict) => desk.setVerdict(field, verdict)}
          onClose={onClose}
        />
      );
  }
}
