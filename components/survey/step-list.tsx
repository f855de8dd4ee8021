import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { furthestStep, type Step } from "@/lib/protocols/questionnaire";

interface Props {
  steps: readonly Step[];
  current: number;
  onGo: (step: number) => void;
}

export function StepList({ steps, current, onGo }: Props): ReactNode {
  const furthest = furthestStep(steps);
  return (
    <nav aria-label="Steps">
      <ol className="flex gap-2">
        {steps.map(({ stage, title, total, open }, index) => (
          <li key={stage.key} className="min-w-0 flex-1">
            <button
              type="button"
              disabled={index > furthest}
              aria-current={index === current ? "step" : undefined}
              onClick={() => onGo(index)}
              className="flex min-h-11 w-full flex-col justify-center gap-1.5 rounded text-sm text-muted enabled:hover:text-ink aria-[current]:font-semibold aria-[current]:text-ink"
            >
              <span aria-hidden className="h-1.5 w-full overflow-hidden rounded-full bg-line">
                <span
                  className="block h-full rounded-full bg-accent transition-[width]"
                  style={{ width: `${(100 * (total - open.size)) / total}%` }}
                />
              </span>
              <span className="flex items-center gap-1">
                <span className="truncate">{title}</span>
                {open.size === 0 && (
                  <Check role="img" aria-label="complete" className="size-3.5 shrink-0 text-good" />
                )}
              </span>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
