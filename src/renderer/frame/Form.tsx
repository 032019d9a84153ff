import { Button, Group, NumberInput, Stack, type NumberInputProps } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import { inBackground } from '../bridge';

interface FormProps {
  children: ReactNode;
  submitLabel: string;
  isValid: boolean;
  /** Until a promise that it gives has settled, the form cannot be sent again. */
  onSubmit: () => unknown;
  /** Beside the submit button. */
  other?: ReactNode;
}

export function Form({ children, submitLabel, isValid, onSubmit, other }: FormProps): ReactNode {
  const isBusy = useRef(false);
  function submit(): void {
    isBusy.current = true;
    inBackground(Promise.resolve(onSubmit()).finally(() => (isBusy.current = false)));
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isValid && !isBusy.current) submit();
      }}
    >
      <Stack gap="sm">
        {children}
        <Group justify="flex-end" gap="xs" mt="xs">
          {other}
          {/* The second click of a double click would land on whatever the first has brought up. */}
          <Button type="submit" disabled={!isValid} onClick={(event) => event.detail > 1 && event.preventDefault()}>
            {submitLabel}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

/** Takes a decimal comma, and the full stop of a Chinese keyboard, as a point. It never changes what was typed to fit a range. */
export function DecimalInput(props: NumberInputProps): ReactNode {
  return (
    <NumberInput
      hideControls
      allowNegative={false}
      clampBehavior="none"
      allowedDecimalSeparators={['.', ',', '。']}
      {...props}
    />
  );
}
