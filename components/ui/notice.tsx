import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./badge";

const ICONS = { plain: Info, accent: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

interface Props {
  tone?: Tone;
  small?: boolean;
  /** Buttons, after the text. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "plain", small, actions, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "bad" ? "alert" : "status"}
      className={clsx(
        "flex shrink-0 gap-2 rounded-lg",
        small ? "px-2 py-0.5 text-xs" : "px-2.5 py-1.5 text-sm",
        TONES[tone],
      )}
    >
      <Icon aria-hidden className="mt-1 size-4 shrink-0" />
      <div className="flex min-h-6 min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 text-ink">
        <div className="min-w-0 grow whitespace-pre-line wrap-anywhere">{children}</div>
        {actions && <div className="flex flex-wrap gap-1.5">{actions}</div>}
      </div>
    </div>
  );
}
