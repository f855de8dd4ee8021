import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import {
  Form,
  FormError,
  type FormValues,
  SelectField,
  TextAreaField,
  TextField,
} from "@/components/ui/form";
import { Switch } from "@/components/ui/switch";
import { api } from "@/lib/client/api";
import { useModels } from "@/lib/client/queries";
import type { LinkChange } from "@/lib/pipeline/participants/link-input";
import type { LinkList, LinkView } from "@/lib/pipeline/participants/links";
import { useProjectChange } from "./use-project-change";

/** A new one has nothing but its role. */
export type LinkInHand = Pick<LinkView, "role"> & Partial<LinkView>;

interface Props {
  projectId: string;
  link: LinkInHand;
  noun: string;
  writing: LinkList["writing"];
  onClose: () => void;
}

type FieldsProps = Pick<Props, "link" | "noun" | "writing"> & { error: Error | null };

const FIELDS = ["name", "consent", "prompt", "minWords", "itemsEach", "cap", "completionCode", "returnUrl"];
const PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc=";
const ROW = "grid gap-3.5 sm:grid-cols-2";

function AuthorFields({ link, noun, writing, error }: FieldsProps): ReactNode {
  const { data: models } = useModels();
  const [modelId, setModelId] = useState(link.modelId ?? "");
  // Until the list is here, the link's model must stay chosen, or a quick save would drop it.
  const choices = models ?? (modelId ? [{ id: modelId, name: "…" }] : []);
  return (
    <>
      <TextAreaField
        name="prompt"
        label="Writing prompt"
        hint="Markdown."
        rows={6}
        required
        defaultValue={link.prompt ?? writing?.prompt}
        error={error}
      />
      <div className={ROW}>
        <TextField
          name="minWords"
          label="Fewest words"
          type="number"
          min={1}
          required
          defaultValue={link.minWords ?? writing?.minWords}
          error={error}
        />
        <SelectField
          name="modelId"
          label="Model for follow-up questions"
          hint="Its provider is sent the drafts, and authors are told so."
          value={modelId}
          onChange={(event) => setModelId(event.target.value)}
        >
          <option value="">None</option>
          {choices.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      </div>
      <Switch
        name="holdsTexts"
        label={`Hold each ${noun} until a lead has read it`}
        help="Otherwise observers get it as soon as its author has answered."
        defaultChecked={link.holdsTexts}
      />
    </>
  );
}

function PaymentFields({ link, error }: FieldsProps): ReactNode {
  const [isProlific, setProlific] = useState(link.needsProlificId ?? false);
  return (
    <>
      <Switch
        name="needsProlificId"
        label="Participants come from Prolific"
        help="Their Prolific id is taken from the link, or else asked for."
        checked={isProlific}
        onChange={(event) => setProlific(event.target.checked)}
      />
      <div className={ROW}>
        <TextField
          name="completionCode"
          label="Completion code"
          hint={
            isProlific ? "Your study’s, from Prolific." : "Leave it empty to give each participant their own."
          }
          required={isProlific}
          defaultValue={link.completionCode ?? ""}
          error={error}
        />
        <TextField
          name="returnUrl"
          label="Return address (optional)"
          hint={isProlific ? "Leave it empty for Prolific’s, with the code." : "Where the last page leads."}
          defaultValue={link.returnUrl === prolificReturn(link.completionCode) ? "" : (link.returnUrl ?? "")}
          error={error}
        />
      </div>
    </>
  );
}

function prolificReturn(code: string | null | undefined): string | null {
  return code ? PROLIFIC_RETURN + encodeURIComponent(code) : null;
}

function termsIn(values: FormValues, { role }: LinkInHand): LinkChange {
  const given = (name: string): string | null => values.text(name).trim() || null;
  const isOn = (name: string): boolean => values.all(name).length > 0;
  const completionCode = given("completionCode");
  const ofRole =
    role === "author"
      ? {
          prompt: values.text("prompt"),
          minWords: Number(given("minWords")),
          modelId: given("modelId"),
          holdsTexts: isOn("holdsTexts"),
        }
      : { itemsEach: Number(given("itemsEach")) };
  return {
    ...ofRole,
    name: values.text("name"),
    consent: values.text("consent"),
    cap: given("cap") === null ? null : Number(given("cap")),
    needsProlificId: isOn("needsProlificId"),
    completionCode,
    returnUrl: given("returnUrl") ?? (isOn("needsProlificId") ? prolificReturn(completionCode) : null),
    asksDemographics: isOn("asksDemographics"),
    asksBigFive: isOn("asksBigFive"),
  };
}

export function LinkDialog({ projectId, link, noun, writing, onClose }: Props): ReactNode {
  const path = `/projects/${projectId}/study-links`;
  const { id, role } = link;
  const { mutate, error, isPending } = useProjectChange(projectId, (terms: LinkChange) =>
    id ? api("PATCH", `${path}/${id}`, { body: terms }) : api("POST", path, { body: { ...terms, role } }),
  );
  const shared = { link, noun, writing, error };
  return (
    <Dialog wide title={`${id ? "Link" : "New link"} for ${role}s`} onClose={onClose}>
      <Form onSubmit={(values) => mutate(termsIn(values, link), { onSuccess: onClose })}>
        <div className={ROW}>
          <TextField
            name="name"
            label="Name"
            hint="Participants do not see it."
            required
            maxLength={100}
            defaultValue={link.name}
            error={error}
          />
          <TextField
            name="cap"
            label="Most participants (optional)"
            type="number"
            min={1}
            defaultValue={link.cap ?? ""}
            error={error}
          />
        </div>
        <TextAreaField
          name="consent"
          label="Consent text"
          hint={
            id
              ? "Markdown. A change makes a new version, for those who join after it."
              : "Markdown. Say who you are, what is stored and published, and whom to ask for erasure."
          }
          rows={7}
          required
          defaultValue={link.consent}
          error={error}
        />
        {role === "author" ? (
          <AuthorFields {...shared} />
        ) : (
          <TextField
            name="itemsEach"
            label={`How many ${noun}s each observer rates`}
            type="number"
            min={1}
            max={100}
            required
            defaultValue={link.itemsEach ?? 5}
            error={error}
          />
        )}
        <PaymentFields {...shared} />
        <div className={ROW}>
          <Switch
            name="asksDemographics"
            label="Ask for demographics"
            help="Age, gender, education, country, language."
            defaultChecked={link.asksDemographics}
          />
          <Switch
            name="asksBigFive"
            label="Ask for the Big Five"
            help="The 20 statements of the Mini-IPIP."
            defaultChecked={link.asksBigFive}
          />
        </div>
        <FormError error={error} fields={FIELDS} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={isPending}>
            {id ? "Save" : "Make the link"}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
