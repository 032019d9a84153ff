import { Button, Group, NumberInput, Stack, type NumberInputProps } from '@mantine/core';
import type { ReactNode } from 'react';

interface FormProps {
  children: ReactNode;
  submitLabel: string;
  isValid: boolean;
  onSubmit: () => void;
  /** Beside the submit button. */
  other?: ReactNode;
}

export function Form({ children, submitLabel, isValid, onSubmit, other }: FormProps): ReactNode {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isValid) onSubmit();
      }}
    >
      <Stack gap="sm">
        {children}
        <Group justify="flex-end" gap="xs" mt="xs">
          {other}
          <Button type="submit" disabled={!isValid}>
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
