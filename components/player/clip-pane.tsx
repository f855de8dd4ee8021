"use client";

import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Span } from "@/lib/protocols/field";
import { Controls } from "./controls";
import type { Playback } from "./playback";
import { SubtitleList } from "./subtitle-list";
import { type Mark, Timeline } from "./timeline";
import { Video } from "./video";

interface Props {
  clip: ClipView;
  playback: Playback;
  anchor: Span | undefined;
  marks: readonly Mark[];
  onSelectMark?: (id: string) => void;
  /** Further tabs beside the subtitles, by name. */
  tabs?: Record<string, ReactNode>;
}

/** The left of both work screens: the video stays in view, and what is under it scrolls. */
export function ClipPane({ clip, playback, anchor, marks, onSelectMark, tabs }: Props): ReactNode {
  const [captioned, setCaptioned] = useState(true);
  const [language, setLanguage] = useState<string>();
  const track = clip.tracks.find((each) => each.language === language) ?? clip.tracks[0];
  const cues = track?.cues ?? [];
  const panels = { Subtitles: <SubtitleList cues={cues} playback={playback} />, ...tabs };

  return (
    <section aria-label="Clip" className="flex min-h-0 min-w-0 flex-col gap-2">
      <div className="card shrink-0 overflow-hidden">
        <Video clip={clip} captions={captioned ? cues : []} playback={playback} />
        <Controls
          playback={playback}
          duration={clip.duration}
          anchor={anchor}
          captioned={captioned}
          onCaptioned={setCaptioned}
        />
        <Timeline
          playback={playback}
          duration={clip.duration}
          cues={cues}
          marks={marks}
          onSelect={onSelectMark}
        />
      </div>
      <Tabs.Root defaultValue="Subtitles" className="card flex min-h-24 flex-1 flex-col overflow-hidden">
        <div className="flex h-8 shrink-0 items-center justify-between border-b px-3 text-sm">
          <Tabs.List className="flex gap-4">
            {Object.keys(panels).map((name) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="h-6 rounded font-medium text-muted aria-selected:text-ink"
              >
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {clip.tracks.length > 1 && (
            <select
              aria-label="Subtitle language"
              value={track?.language}
              onChange={(event) => setLanguage(event.target.value)}
              className="h-6 rounded bg-card text-muted"
            >
              {clip.tracks.map((each) => (
                <option key={each.id} value={each.language}>
                  {each.language || "default"}
                </option>
              ))}
            </select>
          )}
        </div>
        {Object.entries(panels).map(([name, panel]) => (
          <Tabs.Content key={name} value={name} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
            {panel}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </section>
  );
}
