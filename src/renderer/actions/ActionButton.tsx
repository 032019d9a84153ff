import { Button, Kbd, Tooltip, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '#core/translate';
import { ToolButton } from '../frame/controls';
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
  const { icon, isOn } = ACTION[id];
  return (
    <ToolButton
      icon={icon}
      label={t(`actions.${id}`)}
      tip={<Tip id={id} />}
      {...(state === 'on' && { variant: 'filled', color: undefined })}
      aria-pressed={isOn && state === 'on'}
      disabled={state === 'unavailable'}
      onClick={() => runAction(id)}
    />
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
