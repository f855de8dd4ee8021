import { Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { PairView, ValidationSheet } from "@/lib/pipeline/qa/validation";
import { fieldsOf } from "@/lib/protocols/field";
import { protocolById } from "@/lib/protocols/registry";
import { ChainView } from "../chain/chain-view";
import { marksOf } from "../chain/marks";
import { shortName } from "../chain/short-name";
import { ClipPane } from "../player/clip-pane";
import { HeldVideo, playbackOf } from "../player/held-video";
import { playbackShortcuts } from "../player/playback-shortcuts";
import { SubtitleLine, SubtitleList } from "../player/subtitle-list";
import { useTrack } from "../player/use-track";
import { Button } from "../ui/button";
import { KeyBar } from "../ui/key-bar";
import { ReasonDialog } from "../ui/reason-dialog";
import type { Shortcut } from "../ui/shortcuts";
import { ErrorNotice } from "../ui/states";
import { type PairActions, PairCard } from "./pair-card";
import { PairStrip } from "./pair-strip";
import type { Validation } from "./use-validation";

const REJECTION = {
  title: "Reject this pair",
  intro: "It will not be exported. Why?",
  verb: "Reject",
  reasons: [
    "The question gives the answer away",
    "The clip does not support the answer",
    "More than one answer would be right",
    "It repeats another pair",
  ],
};

interface Props {
  project: ProjectView;
  validation: Validation;
  sheet: ValidationSheet;
  pair: PairView;
}

/** The clip, the pair and its chain, side by side. */
export function ValidationDesk({ project, validation, sheet, pair }: Props): ReactNode {
  const router = useRouter();
  const playback = playbackOf(sheet.clip);
  const tracks = useTrack(sheet.clip.tracks);
  const [rejecting, setRejecting] = useState(false);
  // By pair, so that looking at another one loses no typing. Deciding makes a new PairView, which ends it.
  const [typedFor, setTypedFor] = useState<ReadonlyMap<PairView, string | undefined>>(new Map());
  const typed = typedFor.get(pair);

  const { settings } = project;
  const protocol = protocolById(project.protocol);
  const form = protocol.form(settings);
  const episodes = [...new Set(sheet.pairs.map(({ episodeId }) => episodeId))]
    .flatMap((id) => sheet.episodes.filter((episode) => episode.id === id))
    .map((episode, index) => {
      const summary = protocol.summarize(episode.values, { settings, roster: episode.roster });
      return {
        ...episode,
        summary,
        number: index + 1,
        name: `${index + 1} · ${shortName(summary.person ?? "")}`,
      };
    });
  const episode = episodes.find(({ id }) => id === pair.episodeId);
  const anchor = episode?.summary.span;
  const evidence = pair.content.askedFields.flatMap((field) => episode?.evidence[field] ?? []);
  const anchorStart = anchor?.start;

  useEffect(() => {
    if (anchorStart !== undefined && !playback.state.playing) playback.seek(anchorStart);
  }, [playback, anchorStart]);

  const actions: PairActions = {
    approve: () => typed?.trim() !== "" && validation.decide({ state: "approved", wording: typed }),
    reject: () => setRejecting(true),
    reword: (wording) => setTypedFor(new Map(typedFor).set(pair, wording)),
  };

  function changeChain(): void {
    if (sheet.mayRevise)
      router.push(`/projects/${project.id}/annotate?revise=${sheet.clip.id}&chain=${pair.episodeId}`);
  }

  const shortcuts: Shortcut[] = [
    { keys: ["enter"], shown: "Enter", does: "Approve and move on", hint: "approve", run: actions.approve },
    {
      keys: ["e"],
      shown: "E",
      does: "Reword the question",
      hint: "reword",
      run: () => actions.reword(typed ?? pair.rewording ?? pair.content.wording),
    },
    { keys: ["x"], shown: "X", does: "Reject, with a reason", hint: "reject", run: actions.reject },
    {
      keys: ["arrowup", "arrowdown", "k", "j"],
      shown: "↑ ↓",
      does: "Previous or next pair (also K, J)",
      hint: "pair",
      run: (key) => validation.move(key === "arrowup" || key === "k" ? -1 : 1),
    },
    {
      keys: ["backspace"],
      shown: "Backspace",
      does: "Make the pair pending again",
      run: () => pair.state !== "pending" && validation.decide({ state: "pending" }),
    },
    { keys: ["c"], shown: "C", does: "Change the chain", run: changeChain },
    { keys: ["mod+z"], shown: "Ctrl Z", does: "Undo the last decision", hint: "undo", run: validation.undo },
  ];

  return (
    <>
      <main
        aria-busy={validation.busy}
        className="grid min-h-0 flex-1 gap-3 px-3 py-2 lg:grid-cols-[minmax(0,32fr)_minmax(0,39fr)_minmax(0,29fr)]"
      >
        <HeldVideo clip={sheet.clip} />
        <ClipPane
          key={sheet.clip.id}
          tracks={tracks}
          evidence={evidence}
          heading={<h2 className="mr-auto px-1.5 font-medium">Subtitles</h2>}
          clip={sheet.clip}
          playback={playback}
          anchor={anchor}
          marks={episodes.flatMap((each) => marksOf(each.id, each.number, each.summary, each === episode))}
        >
          <SubtitleList cues={tracks.track?.cues ?? []}>
            {(line) => <SubtitleLine {...line} playback={playback} />}
          </SubtitleList>
        </ClipPane>
        <div className="flex min-h-0 flex-col gap-2">
          <ErrorNotice error={validation.error} />
          <PairStrip
            protocol={protocol}
            episodes={episodes}
            pairs={sheet.pairs}
            current={pair}
            onSelect={validation.select}
          />
          <PairCard protocol={protocol} fields={fieldsOf(form)} pair={pair} typed={typed} actions={actions} />
        </div>
        <section aria-label="Chain" className="flex min-h-0 flex-col gap-1.5">
          <div className="flex h-7 shrink-0 items-center justify-between gap-2 pl-1 text-sm">
            <h2 className="truncate font-medium">Chain {episode?.key}</h2>
            {sheet.mayRevise && (
              <Button small onClick={changeChain}>
                <Pencil aria-hidden />
                Change the chain
              </Button>
            )}
          </div>
          <div tabIndex={0} className="flex min-h-0 flex-col gap-1.5 overflow-y-auto">
            {episode && (
              <ChainView
                form={form}
                values={episode.values}
                roster={episode.roster}
                lit={pair.content.askedFields}
              />
            )}
          </div>
        </section>
      </main>
      <KeyBar
        groups={{
          "The pair": shortcuts,
          "The video": [...playbackShortcuts(playback, anchor, evidence), tracks.shortcut],
        }}
      />
      {rejecting && (
        <ReasonDialog
          {...REJECTION}
          onChoose={(reason) => validation.decide({ state: "rejected", reason })}
          onClose={() => setRejecting(false)}
        />
      )}
    </>
  );
}
