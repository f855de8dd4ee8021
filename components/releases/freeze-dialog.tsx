import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { api, ApiError } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { formatBytes } from "@/lib/formats/byte-size";
import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import type { NewRelease } from "@/lib/pipeline/release/options";
import type { ReleasePreview } from "@/lib/pipeline/release/plan";
import type { ReleaseView } from "@/lib/pipeline/release/stored-release";
import type { Protocol } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { Switch } from "../ui/switch";
import { CountsTable } from "./counts-table";
import { ProfilesSwitch } from "./profiles-switch";
import { firstSplitEntry, SplitFields, splitOptionsOf } from "./split-fields";

const COMMON_LICENCES = ["cc-by-4.0", "cc-by-sa-4.0", "cc-by-nc-4.0", "cc-by-nc-sa-4.0", "cc0-1.0"];

function Preview({ preview, protocol }: { preview: ReleasePreview; protocol: Protocol }): ReactNode {
  const { counts, splits, warnings, obstacles } = preview;
  return (
    <>
      {protocol.procedure.isAdjudicated ? (
        <CountsTable counts={counts} splits={splits} />
      ) : (
        <p className="text-sm">{counted(counts.clips, protocol.nouns.item)}, with every record so far.</p>
      )}
      {warnings.length > 0 && <Notice tone="warn">{warnings.join("\n")}</Notice>}
      {obstacles.length > 0 && <Notice tone="bad">{obstacles.join("\n")}</Notice>}
    </>
  );
}

interface Props {
  project: ProjectView;
  releases: readonly ReleaseView[];
  onClose: () => void;
}

export function FreezeDialog({ project, releases, onClose }: Props): ReactNode {
  const projectId = project.id;
  const protocol = protocolById(project.protocol);
  const { medium, isAdjudicated } = protocol.procedure;
  const [profiles, setProfiles] = useState(false);
  const queries = useQueryClient();
  const licencesId = useId();
  const last = releases[0]?.summary;
  const [videos, setVideos] = useState(last?.has_videos ?? false);
  const [isSplit, setSplit] = useState(Boolean(last?.splits));
  const [entry, setEntry] = useState(() => firstSplitEntry(releases));
  const splits = isSplit ? splitOptionsOf(entry) : undefined;

  const preview = useQuery({
    queryKey: projectKey(projectId, "release-preview", splits),
    queryFn: () =>
      api<ReleasePreview>("POST", `/projects/${projectId}/release-preview`, { body: { splits } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const freezing = useMutation({
    mutationFn: (body: NewRelease) => api("POST", `/projects/${projectId}/releases`, { body, patient: true }),
    onSuccess: async () => {
      await queries.invalidateQueries({ queryKey: projectKey(projectId, "releases") });
      onClose();
    },
  });
  const { error } = freezing;
  const [mistake] = preview.error instanceof ApiError ? preview.error.fieldErrors : [];
  const size = preview.data ? `They add ${formatBytes(preview.data.videoBytes)}. ` : "";

  function freeze(values: FormValues): void {
    freezing.mutate({
      name: values.text("name"),
      licence: values.text("licence").trim() || undefined,
      videos,
      profiles,
      splits,
    });
  }

  return (
    <Dialog
      wide
      title="New release"
      intro="Once frozen, it cannot be changed. People can go on working."
      onClose={onClose}
    >
      <Form onSubmit={freeze}>
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField name="name" label="Name" hint="Such as v1.0." required maxLength={60} error={error} />
          <TextField
            name="licence"
            label="Licence"
            hint="Choose one, or name your own."
            list={licencesId}
            defaultValue={last?.licence ?? ""}
            error={error}
          />
        </div>
        <datalist id={licencesId}>
          {COMMON_LICENCES.map((licence) => (
            <option key={licence} value={licence} />
          ))}
        </datalist>
        {medium === "video" ? (
          <Switch
            label="Include the videos"
            help={`${size}Do so only if you may pass them on.`}
            checked={videos}
            onChange={({ target }) => setVideos(target.checked)}
          />
        ) : (
          <ProfilesSwitch checked={profiles} onChange={setProfiles} />
        )}
        {isAdjudicated && (
          <Switch
            label="Split into train, validation and test"
            help="Clips from one source video stay together."
            checked={isSplit}
            onChange={({ target }) => setSplit(target.checked)}
          />
        )}
        {isSplit && <SplitFields entry={entry} releases={releases} onChange={setEntry} />}
        <h3 className="border-t pt-3 text-sm font-semibold">What goes in</h3>
        {mistake ? (
          <Notice tone="bad">{mistake.message}</Notice>
        ) : (
          <Loaded query={preview}>{(data) => <Preview preview={data} protocol={protocol} />}</Loaded>
        )}
        <FormError error={error} fields={["name", "licence"]} />
        {freezing.isPending && (
          <Notice>Freezing. With thousands of {protocol.nouns.item}s this can take a minute.</Notice>
        )}
        <DialogActions>
          <Button onClick={onClose}>{freezing.isPending ? "Close" : "Cancel"}</Button>
          <Button
            type="submit"
            variant="primary"
            busy={freezing.isPending}
            disabled={preview.data?.obstacles.length !== 0}
          >
            Freeze
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
