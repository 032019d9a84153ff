// Mantine's controls, as this app uses them everywhere.
import {
  ActionIcon,
  NativeSelect,
  SegmentedControl,
  Tooltip,
  type ActionIconProps,
  type ElementProps,
  type NativeSelectProps,
  type SegmentedControlProps,
} from '@mantine/core';
import type { Icon as IconType } from '@tabler/icons-react';
import type { ReactNode, Ref } from 'react';

interface Choosing<Value> {
  options: readonly Value[];
  nameOf: (option: Value) => string;
  value: NoInfer<Value>;
  onChange: (option: Value) => void;
}

type Without<Props> = Omit<Props, keyof Choosing<never> | 'data'>;

function controlProps<Value>({ options, nameOf, value, onChange, ...looks }: Choosing<Value>) {
  return {
    ...looks,
    value: String(value),
    data: options.map((option) => ({ value: String(option), label: nameOf(option) })),
    onChange: (text: string) => onChange(options.find((option) => String(option) === text) ?? value),
  };
}

export type SelectProps<Value> = Choosing<Value> & Without<NativeSelectProps>;

export function Select<const Value>(props: SelectProps<Value>): ReactNode {
  const { onChange, ...rest } = controlProps(props);
  return (
    <NativeSelect
      size="xs"
      inputWrapperOrder={['label', 'input', 'description']}
      {...rest}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export function Segments<const Value>(props: Choosing<Value> & Without<SegmentedControlProps>): ReactNode {
  return <SegmentedControl size="xs" {...controlProps(props)} />;
}

interface ToolButtonProps extends ActionIconProps, ElementProps<'button', keyof ActionIconProps> {
  icon?: IconType;
  label: string;
  tip?: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

export function ToolButton({ icon: Icon, label, tip = label, ...rest }: ToolButtonProps): ReactNode {
  return (
    <Tooltip label={tip}>
      <ActionIcon className="tool" size={30} variant="subtle" color="gray" aria-label={label} {...rest}>
        {Icon && <Icon size={18} stroke={1.7} />}
      </ActionIcon>
    </Tooltip>
  );
}
