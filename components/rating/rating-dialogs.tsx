import type { ReactNode } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { Playback } from "../player/playback";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { ReasonDialog } from "../ui/reason-dialog";
import { useLater } from "../ui/use-later";
import { SkipDialog } from "../workbench/skip-dialog";
import { playFromStart } from "./rating-keys";
import type { HandingIn } from "./use-handing-in";
import type { Rating } from "./use-rating";

const loadGuidelines = (): Promise<typeof import("../guidelines/guidelines-dialog")> =>
  import("../guidelines/guidelines-dialog");

const UNRATABLE = {
  title: "This cannot be rated",
  intro: "It is handed in without your answers. A poor video can still be rated. What is wrong?",
  verb: "Hand in",
  reasons: [
    "The picture is blank or broken",
    "It shows a refusal or an error",
    "Something in it gives away how it was made",
  ],
};

const SKIP_REASONS = [
  "I am unsure how to rate it",
  "I would rather not watch it",
  "It does not play for me",
  "I have seen it before",
];

interface Props {
  project: ProjectView;
  rating: Rating;
  handingIn: HandingIn;
  playback: Playback;
}

function UnwatchedDialog({ handingIn, playback }: Props): ReactNode {
  function watch(): void {
    handingIn.ask(undefined);
    playFromStart(playback);
  }

  return (
    <Dialog title="Less than half of the video has played" onClose={() => handingIn.ask(undefined)}>
      <DialogActions>
        <Button variant="primary" onClick={watch}>
          Play it
        </Button>
        <Button onClick={() => handingIn.finish({ type: "submit" })}>Submit anyway</Button>
      </DialogActions>
    </Dialog>
  );
}

export function RatingDialogs(props: Props): ReactNode {
  const { project, rating, handingIn } = props;
  const guidelines = useLater(loadGuidelines);
  const onClose = (): void => handingIn.ask(undefined);
  const skip = (reason: string): void => handingIn.finish({ type: "skip", reason });

  function giveUp(reason: string): void {
    rating.sheet.change([{ type: "unsuitable", reason }]);
    handingIn.finish({ type: "submit" });
  }

  switch (handingIn.asking) {
    case undefined:
      return null;
    case "unratable":
      return <ReasonDialog {...UNRATABLE} onChoose={giveUp} onClose={onClose} />;
    case "skip":
      return (
        <SkipDialog
          noun={rating.protocol.nouns.item}
          isRevision={rating.assignment.kind === "revision"}
          reasons={SKIP_REASONS}
          onSkip={skip}
          onClose={onClose}
        />
      );
    case "unwatched":
      return <UnwatchedDialog {...props} />;
    case "guidelines":
      return guidelines && <guidelines.GuidelinesDialog project={project} onClose={onClose} />;
  }
}
