import clsx from "clsx";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId } from "react";
import { numbersOf } from "@/lib/protocols/care/scales";
import { labelOf, type Option } from "@/lib/protocols/field";
import { keyName } from "../ui/shortcuts";
import { focusNextQuestion } from "./question-focus";

interface Props {
  options: readonly Option[];
  chosen: string | undefined;
  onChoose: (id: string) => void;
}

const BOX = "cursor-pointer rounded-lg border border-edge bg-card hover:bg-well";
const FOCUS =
  "has-focus-visible:outline-2 has-focus-visible:outline-offset-1 has-focus-visible:outline-accent";
/** More steps than this, or a word of more letters, do not fit side by side on a phone. */
const MOST_WORDED_STEPS = 5;
const LONG_WORD = /\p{L}{9}/u;
const LIST = "grid gap-1.5 @lg:grid-cols-2";

function chooseByNumber(event: KeyboardEvent, { options, onChoose }: Props): void {
  const option = options[numbersOf(options).indexOf(keyName(event))];
  if (!option) return;
  event.preventDefault();
  // A held key would run down the whole form.
  if (event.repeat) return;
  onChoose(option.id);
  focusNextQuestion(event.currentTarget);
}

function Row({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label
      className={clsx(
        BOX,
        FOCUS,
        "flex min-h-11 items-center gap-2.5 px-3 py-1.5 has-checked:border-accent has-checked:bg-accent-soft",
      )}
    >
      <input {...input} className="size-4.5 shrink-0 scroll-my-24 outline-none" />
      <span className="user-text">{label}</span>
    </label>
  );
}

/** In a narrow column, the steps of a long scale show their numbers, with the words of both ends, or of the chosen one, below. */
export function ScaleSteps(props: Props): ReactNode {
  const { options, chosen, onChoose } = props;
  const name = useId();
  const numbers = numbersOf(options);
  const isLong = options.length > MOST_WORDED_STEPS || options.some(({ label }) => LONG_WORD.test(label));
  return (
    <div onKeyDown={(event) => chooseByNumber(event, props)}>
      <div className="grid auto-cols-fr grid-flow-col gap-1 @lg:gap-1.5">
        {options.map(({ id, label }, index) => (
          <label
            key={id}
            className={clsx(
              BOX,
              FOCUS,
              "relative flex min-h-11 flex-col min-w-0 items-center py-1.5 text-center @lg:px-1",
              isLong && "@max-lg:justify-center",
              "has-checked:border-accent has-checked:bg-accent has-checked:text-card",
            )}
          >
            <input
              type="radio"
              name={name}
              checked={chosen === id}
              onChange={() => onChoose(id)}
              className="absolute inset-0 size-full scroll-my-24 appearance-none rounded-lg outline-none cursor-pointer forced-colors:checked:border-4"
            />
            <span aria-hidden className="font-semibold">
              {numbers[index]}
            </span>
            <span className={clsx("user-text text-xs", isLong && "@max-lg:sr-only")}>{label}</span>
          </label>
        ))}
      </div>
      <p
        aria-hidden
        hidden={!isLong}
        className="mt-1.5 flex justify-between gap-6 text-sm text-muted @lg:hidden"
      >
        {chosen === undefined ? (
          <>
            <span>{options[0]?.label}</span>
            <span className="text-end">{options.at(-1)?.label}</span>
          </>
        ) : (
          <span className="mx-auto font-medium text-accent">{labelOf(options, chosen)}</span>
        )}
      </p>
    </div>
  );
}

export function OneOf(props: Props): ReactNode {
  const { options, chosen, onChoose } = props;
  const name = useId();
  return (
    <div className={LIST} onKeyDown={(event) => chooseByNumber(event, props)}>
      {options.map(({ id, label }) => (
        <Row
          key={id}
          type="radio"
          {...{ name, label }}
          checked={chosen === id}
          onChange={() => onChoose(id)}
        />
      ))}
    </div>
  );
}

interface AnyOfProps {
  options: readonly Option[];
  chosen: readonly string[];
  onChange: (ids: string[] | undefined) => void;
  /** Left out where at least one has to be ticked. */
  none?: { isSaid: boolean; say: () => void };
}

export function AnyOf({ options, chosen, onChange, none }: AnyOfProps): ReactNode {
  function toggle(id: string): void {
    const ids = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    onChange(ids.length > 0 ? ids : undefined);
  }
  return (
    <div className={LIST}>
      {options.map(({ id, label }) => (
        <Row
          key={id}
          type="checkbox"
          label={label}
          checked={chosen.includes(id)}
          onChange={() => toggle(id)}
        />
      ))}
      {none && (
        <div className="col-span-full mt-1 border-t pt-2.5">
          <Row
            type="checkbox"
            label="None of these"
            checked={none.isSaid}
            onChange={() => (none.isSaid ? onChange(undefined) : none.say())}
          />
        </div>
      )}
    </div>
  );
}
