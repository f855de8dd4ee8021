import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { upload } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { ErrorNotice } from "../ui/states";

const PROBLEMS_LISTED = 20;

interface Props {
  projectId: string;
  title: string;
  intro: string;
  /** Under the project's path. */
  path: string;
  query?: Record<string, string | undefined>;
  onClose: () => void;
  /** The fields that `query` comes from. */
  children?: ReactNode;
}

function Remarks({ problems, onClose }: { problems: Problem[]; onClose: () => void }): ReactNode {
  const unlisted = problems.length - PROBLEMS_LISTED;
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <div className="flex flex-col gap-2">
      <p>The file is stored, with {counted(problems.length, "remark")}.</p>
      {errorsFirst.slice(0, PROBLEMS_LISTED).map((problem, place) => (
        <Notice key={place} tone={problem.severity === "error" ? "bad" : "warn"}>
          {describeProblem(problem)}
        </Notice>
      ))}
      {unlisted > 0 && <p className="text-sm text-muted">And {counted(unlisted, "more remark")}.</p>}
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </div>
  );
}

/** Sends one file. It closes by itself unless there is something to say about that file. */
export function UploadDialog({ projectId, title, intro, path, query, onClose, children }: Props): ReactNode {
  const client = useQueryClient();
  const [file, setFile] = useState<File>();
  const [share, setShare] = useState(0);
  const send = useMutation({
    mutationFn: (chosen: File) =>
      upload<{ problems: Problem[] }>(
        `/projects/${projectId}${path}`,
        { ...query, name: chosen.name },
        chosen,
        setShare,
      ),
    async onSuccess({ problems }) {
      await client.invalidateQueries({ queryKey: projectKey(projectId) });
      if (problems.length === 0) onClose();
    },
  });
  return (
    <Dialog {...{ title, intro, onClose }}>
      {send.data ? (
        <Remarks problems={send.data.problems} onClose={onClose} />
      ) : (
        <Form onSubmit={() => file && send.mutate(file)}>
          {children}
          <label className="flex flex-col gap-1 text-sm font-medium">
            File
            <input
              type="file"
              required
              onChange={({ target }) => setFile(target.files?.[0])}
              className="font-normal file:mr-3 file:h-8 file:rounded-lg file:border file:border-edge file:px-3 file:font-medium"
            />
          </label>
          {send.isPending && <ProgressBar label="Uploading" done={share} total={1} />}
          <ErrorNotice error={send.error} />
          <DialogActions>
            <Button onClick={onClose}>Cancel</Button>
            <Button type="submit" variant="primary" busy={send.isPending}>
              Upload
            </Button>
          </DialogActions>
        </Form>
      )}
    </Dialog>
  );
}
