import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { PersonRow } from "@/lib/pipeline/quality/report";
import { Section } from "../shell/section";
import { Figure, FigureRow, FigureTable, RateFigure } from "./figure-table";

const WORK_COLUMNS = [
  "Person",
  "Clips",
  "Time a clip, assisted",
  "Time a clip, blind",
  "Drafted fields accepted",
  "Checks caught",
  "Caught in practice",
];

function Time({ ms }: { ms: number | null }): ReactNode {
  return <Figure value={ms === null ? null : formatTime(ms / 1000)} />;
}

export function PeopleSection({ people }: { people: readonly PersonRow[] }): ReactNode {
  return (
    <Section
      title="By person"
      intro="A check is a verified clip with one field of its draft made wrong. Someone who is quick, accepts nearly everything and misses checks may not be looking. Times are medians, idle time left out."
    >
      <FigureTable label="Pace, acceptance and checks" columns={WORK_COLUMNS}>
        {people.map((person) => (
          <FigureRow key={person.id} heading={person.name}>
            <Figure
              value={person.clips.toLocaleString("en")}
              basis={person.blindClips > 0 ? `(${person.blindClips} blind)` : undefined}
            />
            <Time ms={person.pace.assistedMs} />
            <Time ms={person.pace.blindMs} />
            <RateFigure rate={person.accepted} />
            <RateFigure rate={person.checksCaught} />
            <RateFigure rate={person.practiceCaught} />
          </FigureRow>
        ))}
      </FigureTable>
    </Section>
  );
}

export function FinalSection({ people }: { people: readonly PersonRow[] }): ReactNode {
  const compared = people.filter(({ final }) => final.episodes.of > 0);
  return (
    <Section
      title="Agreement with the final answer"
      intro="A clip is left out where the final answer is simply that person's own, with no second annotator or review behind it."
    >
      {compared.length === 0 ? (
        <p className="py-6 text-center text-sm text-muted">No such clip is settled yet.</p>
      ) : (
        <FigureTable
          label="Agreement by person"
          columns={["Person", "Which chains", "Labels", "Texts, word for word"]}
        >
          {compared.map(({ id, name, final }) => (
            <FigureRow key={id} heading={name}>
              <RateFigure rate={final.episodes} />
              <RateFigure rate={final.labels} />
              <RateFigure rate={final.texts} />
            </FigureRow>
          ))}
        </FigureTable>
      )}
    </Section>
  );
}
