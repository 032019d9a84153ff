import { ActionIcon, Button, Kbd, Tooltip, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import type { ActionId } from './action';
import { ACTION, runAction, useActionStates } from './all-actions';
import { spellKey } from './keyboard';

function Tip({ id }: { id: ActionId }): ReactNode {
  const key = ACTION[id].keys?.at(0);
  return (
    <>
      {t(`actions.${id}`)} {key && <Kbd size="xs">{spellKey(key)}</Kbd>}
    </>
  );
}

export function ActionIconButton({ id }: { id: ActionId }): ReactNode {
  const state = useActionStates((states) => states[id]);
  const { icon: Icon, isOn } = ACTION[id];
  return (
    <Tooltip label={<Tip id={id} />}>
      <ActionIcon
        className="tool"
        size={30}
        variant={state === 'on' ? 'filled' : 'subtle'}
        color={state === 'on' ? undefined : 'gray'}
        aria-label={t(`actions.${id}`)}
        aria-pressed={isOn && state === 'on'}
        disabled={state === 'unavailable'}
        onClick={() => runAction(id)}
      >
        {Icon && <Icon size={18} stroke={1.7} />}
      </ActionIcon>
    </Tooltip>
  );
}

export function ActionButton({ id, children, ...looks }: { id: ActionId } & ButtonProps): ReactNode {
  const state = useActionStates((states) => states[id]);
  const { icon: Icon, keys } = ACTION[id];
  return (
    <Tooltip label={<Tip id={id} />} disabled={!keys}>
      <Button
        size="xs"
        variant="default"
        leftSection={Icon && <Icon size={16} stroke={1.7} />}
        disabled={state === 'unavailable'}
        onClick={() => runAction(id)}
        {...looks}
      >
        {children ?? t(`actions.${id}`)}
      </Button>
    </Tooltip>
  );
}
