import { useMutation } from "@tanstack/react-query";
import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { ReviewPage } from "@/lib/pipeline/review/sheet";
import { TopBar } from "../shell/top-bar";
import { Badge } from "../ui/badge";
import { Button, ButtonLink, keepFocus } from "../ui/button";
import { ErrorNotice } from "../ui/states";
import type { Commands } from "./review-keys";
import type { Bench } from "./use-bench";

const SAVING = { saved: "Saved", saving: "Saving…", offline: "Offline · your choices are waiting" };

interface Props {
  project: ProjectView;
  page: ReviewPage;
  bench: Bench;
  commands: Commands;
  hidesNames: boolean;
  onReopened: () => void;
}

export function ReviewBar({ project, page, bench, commands, hidesNames, onReopened }: Props): ReactNode {
  const { sheet, part, isOpen, rulings } = bench;
  const home = `/projects/${project.id}`;
  const reopen = useMutation({
    mutationFn: () => api("POST", `/items/${sheet.clip.id}/review`, { body: { part: part.id } }),
    onSuccess: onReopened,
  });
  const place = (
    <>
      <h1 className="max-w-64 truncate font-medium">{sheet.clip.key}</h1>
      {sheet.state === "verified" && <Badge tone="good">Verified</Badge>}
      <ButtonLink variant="quiet" className="font-normal" href={`${home}/disputes`}>
        {counted(page.open, "clip")} to review
      </ButtonLink>
    </>
  );

  return (
    <>
      <TopBar project={project} place={place}>
        {isOpen && (
          <span role="status" className="text-sm text-muted">
            {SAVING[rulings.saving]}
          </span>
        )}
        <Button variant="quiet" title="H" onMouseDown={keepFocus} onClick={commands.toggleNames}>
          {hidesNames ? <Eye aria-hidden /> : <EyeOff aria-hidden />}
          {hidesNames ? "Show names" : "Hide names"}
        </Button>
        {page.nextItemId && (
          <Button onClick={commands.nextClip}>{isOpen ? "Later" : "Next in the queue"}</Button>
        )}
        {isOpen && sheet.columns.some(({ canBeSentBack }) => canBeSentBack) && (
          <Button onClick={commands.sendBack}>Send back</Button>
        )}
        {isOpen && (
          <Button
            variant="primary"
            title={bench.obstacle}
            busy={rulings.isPassing}
            onMouseDown={keepFocus}
            onClick={bench.verify}
          >
            Verify and next
          </Button>
        )}
        {sheet.state === "verified" && (
          <>
            <ButtonLink href={`${home}/annotate?revise=${sheet.clip.id}&chain=${part.id}`}>
              Change in the workbench
            </ButtonLink>
            <Button variant="primary" busy={reopen.isPending} onClick={() => reopen.mutate()}>
              Reopen
            </Button>
          </>
        )}
      </TopBar>
      <ErrorNotice error={reopen.error} />
    </>
  );
}
