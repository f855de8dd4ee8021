import { BookOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { capitalized } from "@/lib/formats/count";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { TextView } from "@/lib/pipeline/annotation/shown-item";
import { protocolById } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";

interface Props {
  assignment: AssignmentView<TextView>;
}

function nounOf({ protocol }: Props["assignment"]): string {
  return protocolById(protocol).nouns.item;
}

function titleOf(assignment: Props["assignment"]): string {
  return `${assignment.kind === "own" ? "Your" : "The"} ${nounOf(assignment)}`;
}

function Text({ assignment: { clip, brief } }: Props): ReactNode {
  return (
    <>
      <p className="user-text text-[16px] leading-7">{clip.text}</p>
      {brief.map(({ label, text }) => (
        <p key={label} className="user-text mt-3 text-muted">
          <span className="font-medium text-ink">{label}:</span> {text}
        </p>
      ))}
    </>
  );
}

/** Beside the questions where there is room, and above them elsewhere. */
export function ItemText({ assignment }: Props): ReactNode {
  return (
    <section
      aria-label={titleOf(assignment)}
      tabIndex={0}
      className="card self-start p-4 @4xl:sticky @4xl:top-4 @4xl:max-h-[calc(100dvh-6rem)] @4xl:overflow-y-auto @4xl:p-6"
    >
      <h2 className="mb-2 text-sm font-semibold text-accent">{titleOf(assignment)}</h2>
      <Text assignment={assignment} />
    </section>
  );
}

/** For a narrow screen, on which the text scrolls away. */
export function ItemTextButton({ assignment }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="h-11! @4xl:hidden" onClick={() => setOpen(true)}>
        <BookOpen aria-hidden />
        {capitalized(nounOf(assignment))}
      </Button>
      {isOpen && (
        <Dialog title={titleOf(assignment)} wide onClose={() => setOpen(false)}>
          <section
            aria-label="Text"
            tabIndex={0}
            className="-m-2 max-h-[62dvh] overflow-y-auto rounded-lg p-2"
          >
            <Text assignment={assignment} />
          </section>
          <Button className="mt-5 h-11! w-full" onClick={() => setOpen(false)}>
            Back to the questions
          </Button>
        </Dialog>
      )}
    </>
  );
}
