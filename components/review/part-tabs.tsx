import clsx from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Part } from "@/lib/protocols/review/compare";
import { pointOn } from "@/lib/protocols/review/points";
import { shortName } from "../chain/short-name";
import { Button, keepFocus } from "../ui/button";
import { Notice } from "../ui/notice";
import type { Bench, Tab } from "./use-bench";

function nameOf({ number, summary: { person, span } }: Tab): string {
  return [number, person && shortName(person), span && formatTime(span.start)].filter(Boolean).join(" · ");
}

function PartTab({ bench, part, name }: { bench: Bench; part: Part; name: string }): ReactNode {
  const isCurrent = part.id === bench.part.id;
  return (
    <Button
      aria-current={isCurrent || undefined}
      className={clsx(isCurrent ? "border-ink!" : "border-line! text-muted")}
      onMouseDown={keepFocus}
      onClick={() => bench.goTo(part.id)}
    >
      <span className="max-w-48 truncate">{name}</span>
      {bench.isOpen && part.isDone && <Check role="img" aria-label="settled" className="text-good" />}
      {bench.isOpen && part.unsettled.length > 0 && (
        <span className="font-normal text-warn">{part.unsettled.length} open</span>
      )}
    </Button>
  );
}

export function PartTabs({ bench }: { bench: Bench }): ReactNode {
  return (
    <nav aria-label="Chains" className="flex shrink-0 flex-wrap gap-1.5">
      <PartTab bench={bench} part={bench.comparison.item} name="Whole clip" />
      {bench.tabs.map((tab) => (
        <PartTab key={tab.id} bench={bench} part={tab} name={nameOf(tab)} />
      ))}
    </nav>
  );
}

function mergeOfferOn({ comparison, part }: Bench): Bench["comparison"]["mergeOffers"][number] | undefined {
  return comparison.mergeOffers.find(({ id, into }) => id === part.id || into === part.id);
}

export function merge(bench: Bench): void {
  const offer = mergeOfferOn(bench);
  if (!offer || !bench.isOpen) return;
  bench.rulings.choose(pointOn(offer.id, "same"), { value: offer.into });
  bench.goTo(offer.into);
}

export function MergeNotice({ bench }: { bench: Bench }): ReactNode {
  const { rulings, part, tabs, sheet } = bench;
  if (!bench.isOpen) return null;
  const button = { small: true, onMouseDown: keepFocus };
  const offer = mergeOfferOn(bench);
  const other = offer && tabs.find(({ id }) => id !== part.id && (id === offer.id || id === offer.into));
  if (offer && other) {
    const actions = (
      <>
        <Button {...button} title="M" onClick={() => merge(bench)}>
          Merge them
        </Button>
        <Button {...button} onClick={() => rulings.choose(pointOn(offer.id, "same"), { value: null })}>
          They are two
        </Button>
      </>
    );
    return (
      <Notice tone="accent" actions={actions}>
        Someone else added chain {nameOf(other)} for the same person, at an overlapping moment.
      </Notice>
    );
  }
  const merged = sheet.episodes
    .map(({ id }) => pointOn(id, "same"))
    .find((point) => rulings.choices[point]?.value === part.id);
  if (!merged) return null;
  const separate = (
    <Button {...button} onClick={() => rulings.choose(merged, undefined)}>
      Separate them
    </Button>
  );
  return <Notice actions={separate}>Chains that different people added are merged here.</Notice>;
}
