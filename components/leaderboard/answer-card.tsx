import type { ReactNode } from "react";
import type { GivenAnswer } from "@/lib/pipeline/leaderboard/pair-detail";
import { Badge } from "../ui/badge";
import { Notice } from "../ui/notice";
import { outOf100 } from "./figures";

const STATES: Readonly<Record<Exclude<GivenAnswer["state"], "parsed">, string>> = {
  unparsed: "The reply could not be parsed, so it scores zero.",
  missing: "The uploaded file has no line for this pair, so it scores zero.",
  unanswered: "Not answered yet.",
};

export function Verbatim({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="user-text max-h-56 overflow-y-auto rounded-lg bg-well p-3 text-xs text-ink"
    >
      {text}
    </pre>
  );
}

function FieldRow({ field }: { field: GivenAnswer["fields"][number] }): ReactNode {
  const { label, reference, answer, score, ratings } = field;
  return (
    <tr className="border-t align-top *:py-2 *:pr-4">
      <th scope="row" className="text-left font-medium">
        {label}
      </th>
      <td className="user-text text-muted">{reference.join(", ")}</td>
      <td>
        {answer.length > 0 ? <p className="user-text">{answer.join(", ")}</p> : <Badge>left out</Badge>}
        {ratings.map(({ adequacy, redundancy, reasons, judge }, at) => (
          <p key={at} className="user-text mt-1 border-l-2 pl-2 text-xs text-muted">
            {judge}: adequacy {adequacy}, redundancy {redundancy}. {reasons}
          </p>
        ))}
      </td>
      <td className="tabular-nums">{score === null ? <Badge>unrated</Badge> : outOf100(score)}</td>
    </tr>
  );
}

function Calls({ answer: { calls, text, state } }: { answer: GivenAnswer }): ReactNode {
  if (text === null) return null;
  return (
    <details open={state === "unparsed"} className="text-sm text-muted">
      <summary className="py-0.5">
        {calls.length > 0 ? "Prompts and raw replies" : "The answer as it came"}
      </summary>
      <div className="mt-2 flex flex-col gap-2">
        {calls.length === 0 && <Verbatim label="The answer as it came" text={text} />}
        {calls.map(({ system, prompt, reply }, at) => (
          <div key={at} className="grid grid-cols-2 gap-x-2 gap-y-1">
            <p>Prompt {at + 1}</p>
            <p>Reply {at + 1}</p>
            <Verbatim label={`Prompt ${at + 1}`} text={`${system}\n\n${prompt}`.trim()} />
            <Verbatim label={`Reply ${at + 1}`} text={reply} />
          </div>
        ))}
      </div>
    </details>
  );
}

export function AnswerCard({ answer }: { answer: GivenAnswer }): ReactNode {
  const { name, setup, state, score, fields, note } = answer;
  return (
    <article aria-label={name} className="card flex flex-col gap-2 px-4 py-3">
      <header className="flex flex-wrap items-baseline gap-x-2">
        <h3 className="user-text font-semibold">{name}</h3>
        <p className="mr-auto text-sm text-muted">{setup}</p>
        <Badge tone={score === null ? "plain" : "accent"}>
          {score === null ? "no score" : `${outOf100(score)} of 100`}
        </Badge>
      </header>
      {state !== "parsed" && <Notice tone="warn">{STATES[state]}</Notice>}
      {note && <Notice>{note}</Notice>}
      {fields.length > 0 && (
        <table className="w-full table-fixed text-sm">
          <thead>
            <tr className="text-left text-xs text-muted *:pb-1 *:font-medium">
              <th className="w-32">Field</th>
              <th>Reference</th>
              <th>Answer</th>
              <th className="w-20">Score</th>
            </tr>
          </thead>
          <tbody>
            {fields.map((field) => (
              <FieldRow key={field.field} field={field} />
            ))}
          </tbody>
        </table>
      )}
      <Calls answer={answer} />
    </article>
  );
}
