import clsx from "clsx";
import { Check, CircleAlert, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import { shortName } from "../chain/short-name";
import { Button, keepFocus } from "../ui/button";
import { entryTo } from "./cursor";
import type { Episode } from "./episodes";
import type { Desk } from "./use-desk";

function Standing({ desk, episode }: { desk: Desk; episode: Episode }): ReactNode {
  if (episode.rejection !== null) return <span className="text-bad">rejected</span>;
  const drafted = desk.fields.filter(({ key }) => episode.draft?.[key] !== undefined).length;
  const needsCare =
    episode.findings.some(({ severity }) => severity === "error") ||
    desk.clashes.some(({ change }) => change.episodeId === episode.id);
  return (
    <>
      {episode.unjudged.length > 0 && (
        <span className="font-normal text-muted tabular-nums">
          {drafted - episode.unjudged.length}/{drafted}
        </span>
      )}
      {needsCare && <CircleAlert role="img" aria-label="needs attention" className="text-bad" />}
      {!needsCare && episode.unjudged.length === 0 && (
        <Check role="img" aria-label="finished" className="text-good" />
      )}
    </>
  );
}

export function EpisodeTabs({ desk, onReject }: { desk: Desk; onReject: () => void }): ReactNode {
  const { episode: current } = desk;
  return (
    <div className="flex shrink-0 items-start gap-1.5">
      <nav aria-label="Chains" className="flex flex-1 flex-wrap gap-1.5">
        {desk.episodes.map((episode) => {
          const { person, span } = episode.summary;
          return (
            <Button
              key={episode.id}
              aria-current={episode === current || undefined}
              className={clsx(episode === current ? "border-ink!" : "border-line! text-muted")}
              onClick={() => desk.goTo(entryTo(episode, desk.fields))}
            >
              <span className="max-w-48 truncate">
                {[episode.number, person ? shortName(person) : "New", span && formatTime(span.start)]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <Standing desk={desk} episode={episode} />
            </Button>
          );
        })}
        <Button variant="quiet" onClick={desk.addEpisode}>
          <Plus aria-hidden />
          Add a missed chain
        </Button>
      </nav>
      {current?.rejection === null && (
        <Button variant="danger" onMouseDown={keepFocus} onClick={onReject}>
          {current.draft ? "Reject chain" : "Remove chain"}
        </Button>
      )}
    </div>
  );
}
