import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { Closeness } from "@/lib/pipeline/drafting/against-verified";
import type { Comparison, Side } from "@/lib/pipeline/drafting/comparison";
import { Figure, FigureRow, FigureTable, percent, RateFigure } from "../quality/figure-table";
import { Section } from "../shell/section";
import { Badge } from "../ui/badge";
import { Notice } from "../ui/notice";
import { verdictOf } from "./verdict";

type Lettered = Side & { letter: string };

const CHANGES = [
  "Drafts",
  "Clips handed in",
  "Fields rewritten",
  "Fields rejected",
  "Fields added",
  "Chains rejected",
  "Chains added",
];
const CLOSENESS = [
  "Drafts",
  "Verified clips",
  "Chains found",
  "Extra chains",
  "Same labels",
  "Words in common",
];

function Heading({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <div className="mt-2">
      <h3 className="text-sm font-semibold">{title}</h3>
      <p className="max-w-3xl text-sm text-muted">{text}</p>
    </div>
  );
}

function ChangesRow({ letter, annotated, offered, changes: { allFields, episodes } }: Lettered): ReactNode {
  return (
    <FigureRow heading={letter}>
      <Figure value={annotated.toLocaleString("en")} basis={`of ${offered.toLocaleString("en")}`} />
      <RateFigure rate={allFields.rewritten} />
      <RateFigure rate={allFields.rejected} />
      <RateFigure rate={allFields.added} />
      <RateFigure rate={episodes.rejected} />
      <RateFigure rate={episodes.added} />
    </FigureRow>
  );
}

function ClosenessRow({
  heading,
  clips,
  found,
  extra,
  labels,
  words,
}: Closeness & { heading: string }): ReactNode {
  return (
    <FigureRow heading={heading}>
      <Figure value={clips.toLocaleString("en")} />
      <RateFigure rate={found} />
      <RateFigure rate={extra} />
      <RateFigure rate={labels} />
      <Figure value={words === null ? null : percent(words)} />
    </FigureRow>
  );
}

function ByField({ sides, labels }: { sides: Lettered[]; labels: Record<string, string> }): ReactNode {
  return (
    <details className="text-sm">
      <summary className="py-1 font-medium">Rewritten, by field</summary>
      <FigureTable label="Rewritten, by field" columns={["Field", ...sides.map(({ letter }) => letter)]}>
        {sides[0]?.changes.fields.map(({ key }, index) => (
          <FigureRow key={key} heading={labels[key] ?? key}>
            {sides.map(({ letter, changes }) => (
              <RateFigure key={letter} rate={changes.fields[index]?.rewritten ?? { count: 0, of: 0 }} />
            ))}
          </FigureRow>
        ))}
      </FigureTable>
    </details>
  );
}

export function ComparisonCard({
  comparison,
  labels,
}: {
  comparison: Comparison;
  labels: Record<string, string>;
}): ReactNode {
  const [first, second] = comparison.sides;
  const sides = [
    { ...first, letter: "A" },
    { ...second, letter: "B" },
  ];
  return (
    <Section title={`Two passes over ${counted(first.offered + second.offered, "clip")}`}>
      <ul className="flex flex-col gap-1 text-sm">
        {sides.map(({ letter, recipe, promptVersion }) => (
          <li key={letter} className="wrap-anywhere">
            <Badge tone="accent">{letter}</Badge> {recipe}{" "}
            <span className="font-mono text-xs text-muted">{promptVersion}</span>
          </li>
        ))}
      </ul>

      <Heading
        title="What people changed in the drafts that they were shown"
        text="This is the fair comparison, since chance chose each clip's drafts. Rewritten is out of the fields that both filled, so read it beside what was rejected and added. Blind work is left out."
      />
      <FigureTable label="Changes to the drafts that were shown" columns={CHANGES}>
        {sides.map((side) => (
          <ChangesRow key={side.letter} {...side} />
        ))}
      </FigureTable>
      <Notice>{verdictOf(comparison)}</Notice>
      <ByField sides={sides} labels={labels} />

      <Heading
        title="Each pass against the verified chains"
        text="This favours the pass that was shown, since the verified chains grew out of it. Compare shown with shown, and hidden with hidden. Chains are matched by time and person."
      />
      <FigureTable label="Each pass against the verified chains" columns={CLOSENESS}>
        {sides.map(({ letter, whenShown }) => (
          <ClosenessRow key={letter} heading={`${letter}, shown`} {...whenShown} />
        ))}
        {sides.map(({ letter, whenHidden }) => (
          <ClosenessRow key={letter} heading={`${letter}, hidden`} {...whenHidden} />
        ))}
      </FigureTable>
    </Section>
  );
}
