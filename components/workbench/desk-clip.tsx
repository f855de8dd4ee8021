import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import { marksOf } from "../chain/marks";
import { ClipPane } from "../player/clip-pane";
import { PanelTabs } from "../player/panel-tabs";
import type { Playback, Stretch } from "../player/playback";
import { ReasoningPanel } from "../reasoning/reasoning-panel";
import { Button, keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { Loading } from "../ui/states";
import { useLater } from "../ui/use-later";
import { anchorField, movingAnchor } from "./anchor";
import { entryTo } from "./cursor";
import type { Quoting } from "./keys/evidence-keys";
import { TranscriptLines } from "./subtitles/transcript-lines";
import type { Transcript } from "./subtitles/use-transcript";
import type { Desk } from "./use-desk";

const loadPeople = (): Promise<typeof import("./people-panel")> => import("./people-panel");

const PANELS = ["Subtitles", "People", "Reasoning"] as const;

export type Panel = (typeof PANELS)[number];

interface Props {
  desk: Desk;
  playback: Playback;
  transcript: Transcript;
  quoting: Quoting;
  /** Where a stretch of evidence has been started. */
  citingFrom: number | undefined;
  panel: Panel;
  onPanel: (panel: Panel) => void;
  onShift: () => void;
}

function Tool({
  title,
  onClick,
  children,
}: {
  title: string;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Button
      small
      variant="quiet"
      title={title}
      className="px-1.5! max-sm:[&_kbd]:hidden"
      onMouseDown={keepFocus}
      onClick={onClick}
    >
      {children}
    </Button>
  );
}

function Heading({ desk, transcript, quoting, citingFrom, panel, onPanel, onShift }: Props): ReactNode {
  const showsLines = panel === "Subtitles" && transcript.cues.length > 0;
  return (
    <>
      <PanelTabs
        names={desk.assignment.reasoning ? PANELS : PANELS.slice(0, -1)}
        shown={panel}
        onShow={onPanel}
      />
      <span role="status" className="ml-auto truncate text-xs font-medium text-accent">
        {citingFrom !== undefined && `Citing from ${formatTime(citingFrom, 1)}. O ends it.`}
      </span>
      {showsLines && citingFrom === undefined && (
        <>
          <Tool title="Put the anchor on the selected lines" onClick={quoting.anchorOnLines}>
            Anchor <Kbd>A</Kbd>
          </Tool>
          <Tool title="Put the selected words into the chain" onClick={quoting.quoteWords}>
            Quote <Kbd>W</Kbd>
          </Tool>
          <Tool title="Cite the selected lines as the field's evidence" onClick={quoting.citeLines}>
            Cite <Kbd>C</Kbd>
          </Tool>
          <Tool title="Shift the whole track in time (Shift T)" onClick={onShift}>
            Shift…
          </Tool>
        </>
      )}
    </>
  );
}

/** The left of the workbench. */
export function DeskClip(props: Props): ReactNode {
  const { desk, playback, transcript, panel, onPanel } = props;
  const people = useLater(loadPeople);
  const shown = transcript.fixing === undefined ? panel : "Subtitles";
  const kept = desk.episodes.filter((episode) => episode.rejection === null);

  function select(id: string): void {
    const episode = kept.find((each) => each.id === id);
    if (episode && episode !== desk.episode) desk.goTo(entryTo(episode, desk.fields));
  }

  function move(id: string, { start, end }: Stretch): void {
    const episode = kept.find((each) => each.id === id);
    const field = anchorField(desk.fields);
    if (episode && field)
      desk.sheet.change(movingAnchor(episode, field, (span) => ({ ...span, start, end })));
    select(id);
  }

  function leavePeople(): void {
    onPanel("Subtitles");
    desk.goTo(desk.place);
  }

  return (
    <ClipPane
      clip={desk.assignment.clip}
      playback={playback}
      tracks={transcript.tracks}
      anchor={desk.episode?.summary.span}
      marks={kept.flatMap((episode) =>
        marksOf(episode.id, episode.number, episode.summary, episode === desk.episode),
      )}
      evidence={desk.field && desk.episode?.evidence[desk.field.key]}
      observed={desk.grounds.observed}
      onSelectMark={select}
      onMoveMark={move}
      heading={<Heading {...props} />}
    >
      {shown === "People" &&
        (people ? <people.PeoplePanel desk={desk} onLeave={leavePeople} /> : <Loading />)}
      {shown === "Reasoning" && <ReasoningPanel grounds={desk.grounds} playback={playback} />}
      {shown === "Subtitles" && <TranscriptLines desk={desk} transcript={transcript} playback={playback} />}
    </ClipPane>
  );
}
