import clsx from "clsx";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { FacetState } from "@/lib/pipeline/screening/facets";
import type { ScreeningCard } from "@/lib/pipeline/screening/grid";
import type { Overruling } from "@/lib/pipeline/screening/overrule";
import type { Facet } from "@/lib/protocols/screener";
import { Poster } from "../clips/poster";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";

const SOURCES = { given: "imported", person: "set by a lead", model: "suggested" };

interface FacetProps {
  facet: Facet;
  state: FacetState | undefined;
  tabIndex: number;
  onChange: (value: string) => void;
}

function FacetSelect({ facet, state, tabIndex, onChange }: FacetProps): ReactNode {
  const value = state?.value ?? "";
  return (
    <label className="flex min-w-0 flex-col gap-0.5 text-xs">
      <span className="truncate text-muted">
        {facet.name}
        {state?.from && <span className="sr-only">, {SOURCES[state.from]}</span>}
      </span>
      <select
        name={facet.key}
        title={state?.from ? SOURCES[state.from] : undefined}
        value={value}
        tabIndex={tabIndex}
        disabled={state?.from === "given"}
        onChange={(event) => onChange(event.target.value)}
        className={clsx("control h-7 px-1.5 text-xs", state?.from === "person" && "font-semibold")}
      >
        <option value="">None</option>
        {[...new Set([...facet.options, value])].filter(Boolean).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

function Standing({ card: { isOut, finding, keep, decidedBy } }: { card: ScreeningCard }): ReactNode {
  if (!finding && keep === null) return <Badge>Not screened</Badge>;
  return (
    <span className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
      <Badge tone={isOut ? "warn" : "good"}>{isOut ? "Screened out" : "Kept"}</Badge>
      <bdi className="truncate">by {decidedBy ?? finding?.author}</bdi>
    </span>
  );
}

interface Props {
  card: ScreeningCard;
  facets: readonly Facet[];
  /** Tab passes through this card alone; the arrow keys reach the others. */
  isCurrent: boolean;
  onFocus: () => void;
  onWatch: () => void;
  onOverrule: (overruling: Overruling) => void;
}

export function Card({ card, facets, isCurrent, onFocus, onWatch, onOverrule }: Props): ReactNode {
  const { finding, keep } = card;
  const tabIndex = isCurrent ? 0 : -1;
  const choice = (value: boolean): object => ({
    tabIndex,
    "aria-pressed": keep === value,
    variant: keep === value ? "primary" : "plain",
    onClick: () => onOverrule({ keep: keep === value ? null : value }),
  });
  return (
    <li
      aria-label={card.key}
      tabIndex={tabIndex}
      onFocus={onFocus}
      className={clsx(
        "card flex scroll-my-16 flex-col overflow-hidden",
        isCurrent && "border-accent ring-1 ring-accent",
      )}
    >
      <Poster
        clip={card}
        tabIndex={tabIndex}
        onClick={onWatch}
        className={clsx("w-full -outline-offset-2", card.isOut && "opacity-45 grayscale")}
      />
      <div className="flex flex-1 flex-col gap-2 p-3 text-sm">
        <div className="flex items-baseline justify-between gap-2">
          <h2 className="user-text min-w-0 font-medium">{card.key}</h2>
          <span className="text-xs text-muted tabular-nums">{formatTime(card.duration ?? 0)}</span>
        </div>
        <Standing card={card} />
        {finding && <p className="user-text">{finding.summary}</p>}
        {finding?.reason && (
          <p className="user-text text-xs text-muted">
            {finding.flaw && <strong className="font-semibold text-warn">{finding.flaw}: </strong>}
            {finding.reason}
          </p>
        )}
        {card.isOut && card.isBegun && (
          <p className="text-xs text-muted">People have begun it, so their work goes on.</p>
        )}
        <div className="mt-auto grid grid-cols-2 gap-2">
          {facets.map((facet) => (
            <FacetSelect
              key={facet.key}
              {...{ facet, tabIndex }}
              state={card.facets[facet.key]}
              onChange={(value) => onOverrule({ facets: { [facet.key]: value } })}
            />
          ))}
          <Button small {...choice(true)}>
            <Check aria-hidden />
            Keep
          </Button>
          <Button small {...choice(false)}>
            <X aria-hidden />
            Screen out
          </Button>
        </div>
      </div>
    </li>
  );
}
