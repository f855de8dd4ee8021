import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, type FormValues, TextField } from "../ui/form";
import { type Place, useChange } from "./place";

interface Props {
  place: Place;
  title: string;
  intro: string;
  /** Below the project. It takes the benchmark, the seed, the size and whatever `more` reads from the children. */
  path: string;
  size: { name: string; label: string; usual: number };
  more?: (values: FormValues) => object;
  onClose: () => void;
  children?: ReactNode;
}

/** Draws a seeded sample for people to work on. */
export function SampleDialog({ place, title, intro, path, size, more, onClose, children }: Props): ReactNode {
  const draw = useChange(place, "POST", path);
  const { error } = draw;

  function submit(values: FormValues): void {
    const sampling = { [size.name]: Number(values.text(size.name)), seed: values.text("seed") };
    draw.mutate({ benchmarkId: place.benchmarkId, ...sampling, ...more?.(values) }, { onSuccess: onClose });
  }

  return (
    <Dialog title={title} intro={intro} onClose={onClose}>
      <Form onSubmit={submit}>
        {children}
        <TextField
          name={size.name}
          label={size.label}
          type="number"
          min={1}
          max={1000}
          required
          defaultValue={size.usual}
          error={error}
        />
        <TextField
          name="seed"
          label="Seed"
          hint="The same seed draws the same sample."
          required
          defaultValue="1"
          error={error}
        />
        <FormError error={error} fields={[size.name, "seed"]} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={draw.isPending}>
            Draw the sample
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
