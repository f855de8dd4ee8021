import { Ban, ListPlus } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { StageCards } from "../chain/stage-cards";
import type { Playback } from "../player/playback";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { EmptyState } from "../ui/states";
import { useSteadyData } from "../ui/use-steady";
import { EpisodeTabs } from "./episode-tabs";
import type { Episode } from "./episodes";
import { FindingNote } from "./field-notes";
import { FieldRow } from "./field-row";
import type { Commands } from "./use-commands";
import type { Desk } from "./use-desk";

interface Props {
  desk: Desk;
  playback: Playback;
  commands: Commands;
}

function Yield({ desk, episode }: Pick<Props, "desk"> & { episode: Episode }): ReactNode {
  const { drafter } = desk.assignment;
  const { protocol, context } = desk;
  // Accepting a field changes no value.
  const values = useSteadyData(episode.values);
  const pairs = useMemo(() => protocol.pairs(values, context), [protocol, values, context]);
  const tasks = protocol.tasks
    .map((task) => ({ ...task, count: pairs.filter((pair) => pair.task === task.key).length }))
    .filter(({ count }) => count > 0);
  return (
    <p className="flex shrink-0 flex-wrap items-center gap-1 px-1 text-xs text-muted">
      <span className="leading-5">
        {tasks.length > 0 ? "This chain will yield" : "This chain yields no QA pair yet."}
      </span>
      {tasks.map(({ key, name, count }) => (
        <Badge key={key} tone="accent" title={name}>
          {count > 1 ? `${key} × ${count}` : key}
        </Badge>
      ))}
      {episode.draft && drafter && <span className="ml-auto max-w-1/2 truncate">From {drafter.name}</span>}
    </p>
  );
}

function EpisodeForm({ desk, episode, playback, commands }: Props & { episode: Episode }): ReactNode {
  if (episode.rejection !== null) {
    return (
      <div className="card flex flex-1">
        <EmptyState icon={Ban} title="You rejected this chain" text={episode.rejection}>
          <Button onClick={commands.rejectEpisode}>Restore it</Button>
        </EmptyState>
      </div>
    );
  }
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-1.5 overflow-y-auto">
      <StageCards
        form={desk.form}
        row={(field) => (
          <FieldRow
            key={field.key}
            desk={desk}
            episode={episode}
            field={field}
            playback={playback}
            onHistory={() => commands.ask("history")}
          />
        )}
      />
      {episode.findings
        .filter((finding) => !desk.fields.some(({ key }) => key === finding.field))
        .map((finding) => (
          <FindingNote key={finding.message} desk={desk} finding={finding} />
        ))}
      <Yield desk={desk} episode={episode} />
    </div>
  );
}

/** The right of the workbench: the clip's chains, one at a time. */
export function EpisodePane(props: Props): ReactNode {
  const { desk, commands } = props;
  if (desk.answers.unsuitable !== null) {
    return (
      <div className="card flex flex-1">
        <EmptyState icon={Ban} title="You marked this clip unsuitable" text={desk.answers.unsuitable}>
          <Button onClick={commands.markUnsuitable}>It is suitable after all</Button>
        </EmptyState>
      </div>
    );
  }
  if (!desk.episode) {
    const { drafter } = desk.assignment;
    const why = drafter ? `No chain was drafted by ${drafter.name}.` : "This clip has no drafts.";
    return (
      <div className="card flex flex-1">
        <EmptyState
          icon={ListPlus}
          title="No chains yet"
          text={`${why} Watch it, and add a chain for each moment at which someone feels something.`}
        >
          <Button variant="primary" onClick={desk.addEpisode}>
            Add a chain <Kbd>N</Kbd>
          </Button>
        </EmptyState>
      </div>
    );
  }
  return (
    <>
      <EpisodeTabs desk={desk} onReject={commands.rejectEpisode} />
      <EpisodeForm {...props} episode={desk.episode} />
    </>
  );
}
