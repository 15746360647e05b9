/** Controls that save as soon as they change, and say beside themselves how that went. */

import { useMutation } from "@tanstack/react-query";
import { useId, useState, type ComponentProps, type ReactNode } from "react";

import { Select, type Options } from "./Inputs";
import { Refusal } from "./States";

interface Props<Value> {
  label: string;
  help?: string;
  value: Value;
  save: (value: Value) => Promise<unknown>;
}

interface Control<Value> {
  shown: Value;
  /** The value that was not saved, which a typed field goes on showing. */
  refused?: { value: Value };
  change: (value: Value) => void;
  ties: { id: string; "aria-describedby": string; "aria-invalid": boolean };
}

function SavedField<Value>({
  label,
  help,
  value,
  save,
  children,
}: Props<Value> & { children: (control: Control<Value>) => ReactNode }) {
  const id = useId();
  // The scope sends quick changes one after the other, so that the last one wins.
  const saving = useMutation({ mutationFn: save, scope: { id } });
  const described = [help && `${id}-help`, saving.isError && `${id}-refusal`];
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label>
        <span role="status" className="saved">
          {saving.isSuccess && "Saved"}
        </span>
      </div>
      <div className="control">
        {children({
          shown: saving.isPending ? saving.variables : value,
          refused: saving.isError ? { value: saving.variables } : undefined,
          change: saving.mutate,
          ties: {
            id,
            "aria-describedby": described.filter(Boolean).join(" "),
            "aria-invalid": saving.isError,
          },
        })}
      </div>
      {help && (
        <p id={`${id}-help`} className="meta">
          {help}
        </p>
      )}
      <Refusal id={`${id}-refusal`} error={saving.error} />
    </div>
  );
}

export function SavedSelect<Value>(props: Props<Value> & { options: Options<Value> }) {
  return (
    <SavedField {...props}>
      {({ shown, change, ties }) => (
        <Select options={props.options} value={shown} onChange={change} {...ties} />
      )}
    </SavedField>
  );
}

export function SavedSwitch(props: Props<boolean | null>) {
  return (
    <SavedField {...props}>
      {({ shown, change, ties }) => (
        <input
          type="checkbox"
          role="switch"
          className="switch"
          checked={!!shown}
          onChange={({ target }) => change(target.checked)}
          {...ties}
        />
      )}
    </SavedField>
  );
}

/** Saves on Enter or on leaving the field. */
export function SavedText(props: Props<string> & { placeholder?: string }) {
  return (
    <SavedField {...props}>
      {({ shown, refused, change, ties }) => (
        <DraftInput
          type="text"
          autoCapitalize="none"
          spellCheck={false}
          placeholder={props.placeholder}
          value={refused?.value ?? shown}
          commit={({ value }) => (refused || value.trim() !== shown) && change(value.trim())}
          {...ties}
        />
      )}
    </SavedField>
  );
}

type NumberProps = Omit<Props<number | null>, "save"> &
  (
    | { whenEmpty: string; save: (value: number | null) => Promise<unknown> }
    | { whenEmpty?: undefined; save: (value: number) => Promise<unknown> }
  );

/** Saves on Enter or on leaving the field, since the 1 on the way to 15 is not meant. */
export function SavedNumber(props: NumberProps) {
  async function save(value: number | null) {
    if (value !== null && !Number.isNaN(value)) return props.save(value);
    if (value === null && props.whenEmpty !== undefined) return props.save(null);
    throw new Error("Enter a number.");
  }

  return (
    <SavedField {...props} save={save}>
      {({ shown, refused, change, ties }) => {
        const typed = refused ? refused.value : shown;
        function commit({ value, validity }: HTMLInputElement) {
          // A number field reports text that is no number as empty.
          const entered = validity.badInput ? NaN : value ? Number(value) : null;
          if (refused || entered !== shown) change(entered);
        }
        return (
          <DraftInput
            type="number"
            inputMode="decimal"
            step="any"
            placeholder={props.whenEmpty}
            value={(Number.isNaN(typed) ? null : typed) ?? ""}
            commit={commit}
            {...ties}
          />
        );
      }}
    </SavedField>
  );
}

type DraftProps = ComponentProps<"input"> & { commit: (input: HTMLInputElement) => void };

/** Shows what is being typed in place of `value`, until that is committed. */
function DraftInput({ value, commit, ...rest }: DraftProps) {
  const [draft, setDraft] = useState<string>();

  function finish(input: HTMLInputElement) {
    commit(input);
    setDraft(undefined);
  }

  return (
    <input
      className="input"
      value={draft ?? value}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={({ target }) => finish(target)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && finish(currentTarget)}
      {...rest}
    />
  );
}
