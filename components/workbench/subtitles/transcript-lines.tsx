import { Pencil } from "lucide-react";
import type { ReactNode } from "react";
import type { Playback } from "@/components/player/playback";
import { SubtitleLine, SubtitleList } from "@/components/player/subtitle-list";
import { IconButton } from "@/components/ui/button";
import type { Cue } from "@/lib/formats/cue";
import { fixesOf, shifted } from "@/lib/protocols/track-fixes";
import type { Desk } from "../use-desk";
import { LineEditor } from "./line-editor";
import type { Transcript } from "./use-transcript";

interface Props {
  desk: Desk;
  transcript: Transcript;
  playback: Playback;
}

/** The subtitles, to be selected and fixed in place. */
export function TranscriptLines({ desk, transcript, playback }: Props): ReactNode {
  const trackId = transcript.tracks.track?.id ?? "";
  const originals = desk.assignment.clip.tracks.find(({ id }) => id === trackId)?.cues ?? [];
  const { offset, lines } = fixesOf(desk.answers.trackFixes, trackId);
  const isFixed = (line: number): boolean => lines.some((fixed) => fixed.line === line);

  function fix(line: number, cue: Cue | null): void {
    desk.sheet.change([{ type: "fixLine", trackId, line, cue: cue && shifted(cue, -offset) }]);
  }

  function close(byKey: boolean): void {
    transcript.fix(undefined);
    if (byKey) desk.goTo(desk.place);
  }

  return (
    <SubtitleList cues={transcript.cues}>
      {({ cue, line, withSpeaker }) =>
        line === transcript.fixing ? (
          <LineEditor
            cue={cue}
            original={isFixed(line) ? originals[line] : undefined}
            playback={playback}
            onFix={(fixed) => fix(line, fixed)}
            onClose={close}
          />
        ) : (
          <>
            <SubtitleLine
              {...{ cue, line, withSpeaker, playback }}
              selected={transcript.isSelected(line)}
              fixed={isFixed(line)}
              onSelect={transcript.select}
            />
            {transcript.isSelected(line) && (
              <IconButton
                tabIndex={-1}
                icon={Pencil}
                label="Fix the line"
                shortcut="T"
                className="mx-1 mt-0.5"
                onClick={() => transcript.fix(line)}
              />
            )}
          </>
        )
      }
    </SubtitleList>
  );
}
