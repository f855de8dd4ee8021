import { type ReactNode, useEffect, useState } from "react";
import type { Evidence } from "@/lib/protocols/verdict";
import { marksOf } from "../chain/marks";
import { ClipPane } from "../player/clip-pane";
import { HeldVideo, playbackOf } from "../player/held-video";
import { PanelTabs } from "../player/panel-tabs";
import { playbackShortcuts } from "../player/playback-shortcuts";
import { SubtitleLine, SubtitleList } from "../player/subtitle-list";
import { useTrack } from "../player/use-track";
import { groundsAt } from "../reasoning/grounds";
import { reasoningKey, ReasoningPanel } from "../reasoning/reasoning-panel";
import type { Shortcut } from "../ui/shortcuts";
import type { Bench } from "./use-bench";

const PANELS = ["Subtitles", "Reasoning"] as const;

/** Everything that anyone cited for the field under the cursor. */
function evidenceAt({ episode, row }: Bench): Evidence[] {
  return Array.from(episode?.keepers.values() ?? []).flatMap(
    (said) => said.evidence[row?.field?.key ?? ""] ?? [],
  );
}

/** The left of the review screen, and its keys. */
export function useReviewClip(bench: Bench): { pane: ReactNode; keys: Shortcut[] } {
  const {
    sheet: { clip, reasoning },
    episode,
    row,
  } = bench;
  const playback = playbackOf(clip);
  const tracks = useTrack(clip.tracks);
  const [panel, setPanel] = useState<(typeof PANELS)[number]>("Subtitles");
  const grounds = groundsAt(reasoning, episode?.id, row?.field?.key);
  const evidence = evidenceAt(bench);
  const anchor = episode?.summary.span;
  const anchorStart = anchor?.start;
  useEffect(() => {
    if (anchorStart !== undefined && !playback.state.playing) playback.seek(anchorStart);
  }, [playback, anchorStart]);

  const pane = (
    <>
      <HeldVideo clip={clip} />
      <ClipPane
        {...{ clip, playback, tracks, anchor, evidence }}
        heading={
          <div className="mr-auto flex gap-1">
            <PanelTabs names={reasoning ? PANELS : PANELS.slice(0, 1)} shown={panel} onShow={setPanel} />
          </div>
        }
        marks={bench.tabs.flatMap((tab) => marksOf(tab.id, tab.number, tab.summary, tab === episode))}
        observed={grounds.observed}
        onSelectMark={bench.goTo}
      >
        {panel === "Reasoning" ? (
          <ReasoningPanel grounds={grounds} playback={playback} />
        ) : (
          <SubtitleList cues={tracks.track?.cues ?? []}>
            {(line) => <SubtitleLine {...line} playback={playback} />}
          </SubtitleList>
        )}
      </ClipPane>
    </>
  );
  const keys = [
    ...playbackShortcuts(playback, anchor, evidence.length > 0 ? evidence : grounds.cited),
    tracks.shortcut,
    ...(reasoning ? [reasoningKey(() => setPanel(panel === "Reasoning" ? "Subtitles" : "Reasoning"))] : []),
  ];
  return { pane, keys };
}
