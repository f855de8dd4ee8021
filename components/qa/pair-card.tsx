import type { KeyboardEvent, ReactNode } from "react";
import type { PairView } from "@/lib/pipeline/qa/validation";
import type { Field } from "@/lib/protocols/field";
import { renderQuestion } from "@/lib/protocols/pair";
import type { Leak, Protocol } from "@/lib/protocols/protocol";
import { TextInput } from "../ui/text-input";
import { Badge } from "../ui/badge";
import { Button, keepFocus } from "../ui/button";
import { Kbd } from "../ui/kbd";
import { Notice } from "../ui/notice";
import { isComposing } from "../ui/shortcuts";
import { JsonRows } from "./json-rows";
import { MarkedText } from "./marked-text";

const STATE_TONES = { pending: "plain", approved: "good", rejected: "bad" } as const;

export interface PairActions {
  approve: () => void;
  reject: () => void;
  /** Opens the wording for editing with this text; undefined closes it. */
  reword: (wording: string | undefined) => void;
}

interface Props {
  protocol: Protocol;
  fields: readonly Field[];
  pair: PairView;
  /** The wording being edited. */
  typed: string | undefined;
  actions: PairActions;
}

function Heading({ children }: { children: ReactNode }): ReactNode {
  return <h3 className="mb-1.5 text-xs font-semibold tracking-wide text-muted uppercase">{children}</h3>;
}

function LeakNotice({ leaks, fields }: { leaks: readonly Leak[]; fields: readonly Field[] }): ReactNode {
  if (leaks.length === 0) return null;
  const given = fields
    .filter(({ key }) => leaks.some((leak) => leak.field === key))
    .map(({ label }) => label);
  const remedy = leaks.some((leak) => leak.knownKey !== null)
    ? "Some are in a known field, which only a change to the chain can mend."
    : "Reword it, or approve it if they are harmless.";
  return (
    <Notice tone="warn">
      The marked words may give away the answer ({given.join(", ")}). {remedy}
    </Notice>
  );
}

function EarlierRewording({ pair, actions }: Pick<Props, "pair" | "actions">): ReactNode {
  const { state, earlierRewording } = pair;
  if (state !== "pending" || earlierRewording === null) return null;
  const reuse = (
    <Button small onClick={() => actions.reword(earlierRewording)}>
      Start from this rewording
    </Button>
  );
  return (
    <Notice tone="accent" actions={reuse}>
      The chain changed after this question was reworded as:
      <blockquote className="user-text mt-1 text-muted">{earlierRewording}</blockquote>
    </Notice>
  );
}

function Footer({ pair, typed, actions }: Pick<Props, "pair" | "typed" | "actions">): ReactNode {
  if (typed !== undefined) {
    return (
      <>
        <Button
          variant="primary"
          disabled={typed.trim() === ""}
          onMouseDown={keepFocus}
          onClick={actions.approve}
        >
          Approve as reworded <Kbd>Enter</Kbd>
        </Button>
        <Button onMouseDown={keepFocus} onClick={() => actions.reword(undefined)}>
          Cancel <Kbd>Esc</Kbd>
        </Button>
        <Button variant="quiet" onMouseDown={keepFocus} onClick={() => actions.reword(pair.content.wording)}>
          Original wording
        </Button>
      </>
    );
  }
  return (
    <>
      <Button variant="primary" onMouseDown={keepFocus} onClick={actions.approve}>
        Approve <Kbd>Enter</Kbd>
      </Button>
      <Button onClick={() => actions.reword(pair.rewording ?? pair.content.wording)}>
        Reword <Kbd>E</Kbd>
      </Button>
      <Button variant="danger" onMouseDown={keepFocus} onClick={actions.reject}>
        Reject <Kbd>X</Kbd>
      </Button>
    </>
  );
}

export function PairCard({ protocol, fields, pair, typed, actions }: Props): ReactNode {
  const { content } = pair;
  const wording = typed ?? pair.rewording ?? content.wording;
  const leaks = protocol.findLeaks(content, wording);
  const marked = <MarkedText text={wording} marks={leaks.filter((leak) => leak.knownKey === null)} />;

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape") actions.reword(undefined);
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) actions.approve();
  }

  return (
    <article aria-label="Pair" data-pair={content.key} className="card flex min-h-0 flex-1 flex-col">
      <header className="flex shrink-0 items-center gap-2 border-b px-4 py-2">
        <h2 className="mr-auto font-semibold">
          {content.task} · {protocol.tasks.find(({ key }) => key === content.task)?.name}
        </h2>
        {pair.rewording !== null && <Badge tone="accent">reworded</Badge>}
        <Badge tone={STATE_TONES[pair.state]}>{pair.state}</Badge>
      </header>
      <div
        key={pair.id}
        tabIndex={0}
        className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-4 -outline-offset-2"
      >
        {pair.rejection !== null && <Notice>Rejected: {pair.rejection}</Notice>}
        {pair.state === "pending" && pair.doubt !== null && (
          <Notice tone="warn">Sent back: {pair.doubt}</Notice>
        )}
        <EarlierRewording pair={pair} actions={actions} />
        <section>
          <Heading>Question</Heading>
          {typed !== undefined && (
            <div onKeyDown={onKeyDown} className="mb-2">
              <TextInput first label="Wording of the question" value={typed} onChange={actions.reword} />
            </div>
          )}
          {(typed === undefined || leaks.some((leak) => leak.knownKey === null)) && <p>{marked}</p>}
        </section>
        <LeakNotice leaks={leaks} fields={fields} />
        <section>
          <Heading>Known to the model</Heading>
          <JsonRows object={content.known} leaks={leaks} />
        </section>
        <section className="-mx-2 rounded-lg bg-accent-soft p-2">
          <Heading>Reference answer</Heading>
          <JsonRows object={content.answer} />
        </section>
        <details className="text-sm text-muted">
          <summary onMouseDown={keepFocus}>The whole prompt, as exported</summary>
          <pre className="user-text mt-2 rounded-lg bg-well p-3 text-xs text-ink">
            {renderQuestion(content, wording)}
          </pre>
        </details>
      </div>
      <footer className="flex shrink-0 flex-wrap gap-2 border-t px-4 py-2.5">
        <Footer pair={pair} typed={typed} actions={actions} />
      </footer>
    </article>
  );
}
