import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { projectKey } from "@/lib/client/queries";
import type { InquiryKindView, InquiryView } from "@/lib/pipeline/inquiry/list";
import type { InquiryOption } from "@/lib/protocols/inquiry";
import { StartRunDialog } from "../runs/start-run-dialog";
import { SelectField, TextField } from "../ui/form";

interface Props {
  projectId: string;
  isAdmin: boolean;
  unit: string;
  kinds: readonly InquiryKindView[];
  /** The inquiry to go on with. */
  earlier?: InquiryView;
  onClose: () => void;
}

interface OptionProps {
  option: InquiryOption;
  value: string | number | undefined;
  onChange: (value: string) => void;
}

function OptionField({ option, value, onChange }: OptionProps): ReactNode {
  const field = {
    name: option.key,
    label: option.label,
    hint: option.help,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (!("choices" in option)) {
    const { min, max, step, usual } = option;
    return <TextField {...field} {...{ min, max, step }} type="number" required value={value ?? usual} />;
  }
  return (
    <SelectField {...field} value={value ?? option.choices[0]?.id}>
      {option.choices.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}

export function InquireDialog({ projectId, isAdmin, unit, kinds, earlier, onClose }: Props): ReactNode {
  const client = useQueryClient();
  const [order, setOrder] = useState({
    kind: earlier?.kind ?? kinds[0]?.key,
    options: earlier?.options ?? {},
  });
  const kind = kinds.find(({ key }) => key === order.kind);
  return (
    <StartRunDialog
      title="Ask a model"
      intro={`Each ${unit} is sent to the model's provider. What the model has answered already is not asked again.`}
      path={`/projects/${projectId}/inquiries`}
      modelId={earlier?.modelId}
      onStarted={() => client.invalidateQueries({ queryKey: projectKey(projectId) })}
      {...{ order, unit, isAdmin, onClose }}
    >
      <SelectField
        name="kind"
        label="Questions"
        hint={kind && `${kind.about} It needs ${kind.needs}.`}
        value={order.kind}
        onChange={(event) => setOrder({ kind: event.target.value, options: {} })}
      >
        {kinds.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </SelectField>
      {kind?.options?.map((option) => (
        <OptionField
          key={option.key}
          option={option}
          value={order.options[option.key]}
          onChange={(value) => setOrder({ ...order, options: { ...order.options, [option.key]: value } })}
        />
      ))}
    </StartRunDialog>
  );
}
