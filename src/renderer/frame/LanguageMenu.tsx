import { Menu } from '@mantine/core';
import { IconCheck, IconLanguage } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { LANGUAGE_NAMES, LANGUAGE_WISHES, setLanguage, t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { queries } from '../state/queries';
import { useSession } from '../state/session';
import { ToolButton } from './controls';

export async function followLanguage(): Promise<void> {
  const { language, wish } = await call('language');
  setLanguage(language);
  document.documentElement.lang = language;
  // Reports come worded.
  void queries.resetQueries({ queryKey: ['trialReport'] });
  useSession.setState({ language, languageWish: wish });
}

export function LanguageMenu(): ReactNode {
  const chosen = useSession(({ languageWish }) => languageWish);
  return (
    <Menu shadow="md" position="bottom-end" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <ToolButton icon={IconLanguage} label={t('header.language')} />
      </Menu.Target>
      <Menu.Dropdown>
        {LANGUAGE_WISHES.map((wish) => (
          <Menu.Item
            key={wish}
            rightSection={wish === chosen && <IconCheck size={14} />}
            onClick={() => inBackground(call('chooseLanguage', wish).then(followLanguage))}
          >
            {wish === 'system' ? t('header.systemLanguage') : LANGUAGE_NAMES[wish]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
