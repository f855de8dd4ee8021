import clsx from "clsx";
import type { ReactNode } from "react";
import type { Field, Form } from "@/lib/protocols/field";

const COLOURS = [
  "border-l-edge text-muted",
  "border-l-warn text-warn",
  "border-l-accent text-accent",
  "border-l-teal text-teal",
];

interface Props {
  form: Form;
  /** Leaves out the other fields, and the groups and stages that they leave empty. */
  only?: (field: Field) => boolean;
  /** With the headings above the rows, not beside them. */
  narrow?: boolean;
  row: (field: Field) => ReactNode;
}

/** A protocol's form as one card a stage. The workbench and the read-only chain fill it with their own rows. */
export function StageCards({ form, only = () => true, narrow, row }: Props): ReactNode {
  return form.map((stage, index) => {
    const groups = stage.groups
      .map((group) => ({ ...group, fields: group.fields.filter(only) }))
      .filter((group) => group.fields.length > 0);
    if (groups.length === 0) return null;
    return (
      <section
        key={stage.key}
        aria-label={stage.title ?? "Episode"}
        className={clsx(
          "shrink-0 divide-y rounded-lg border border-l-3 bg-card",
          COLOURS[index % COLOURS.length],
        )}
      >
        {/* Isolated, so that the browser paints again only the group that changed. */}
        {groups.map((group, position) => (
          <div key={position} className={clsx("isolate flex flex-col p-0.5", !narrow && "sm:flex-row")}>
            <div
              className={clsx(
                "flex shrink-0 gap-x-2 px-2 pt-1 text-xs",
                narrow ? "empty:hidden" : "max-sm:empty:hidden sm:w-22 sm:flex-col sm:pr-0",
              )}
            >
              {position === 0 && stage.title && (
                <h2 className="font-semibold tracking-wide uppercase">{stage.title}</h2>
              )}
              {group.caption && <p className="text-muted">{group.caption}</p>}
            </div>
            <div className="min-w-0 flex-1 text-sm text-ink">{group.fields.map(row)}</div>
          </div>
        ))}
      </section>
    );
  });
}
