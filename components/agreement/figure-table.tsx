import type { ReactNode } from "react";

interface Props {
  title: string;
  /** Beside the title. */
  note?: ReactNode;
  columns: readonly string[];
  /** `FigureRow`s. */
  children: ReactNode;
}

export function FigureTable({ title, note, columns, children }: Props): ReactNode {
  return (
    <section aria-label={title} tabIndex={0} className="card shrink-0 overflow-x-auto">
      <div className="flex flex-wrap items-baseline gap-x-2 px-4 pt-3">
        <h2 className="font-semibold">{title}</h2>
        {note && <p className="text-sm text-muted">{note}</p>}
      </div>
      <table className="w-full text-sm">
        <thead>
          <tr className="text-left text-xs whitespace-nowrap text-muted *:py-2 *:pr-4 *:font-medium *:first:pl-4">
            {columns.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </section>
  );
}

export function FigureRow({ name, children }: { name: ReactNode; children: ReactNode }): ReactNode {
  return (
    <tr className="border-t *:py-2 *:pr-4">
      <th scope="row" className="pl-4 text-left font-medium">
        {name}
      </th>
      {children}
    </tr>
  );
}
