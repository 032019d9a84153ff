import { createTheme, darken, type CSSVariablesResolver } from '@mantine/core';
import { t } from '#core/translate';

const closeButtonProps = {
  get 'aria-label'() {
    return t('jobs.dismiss');
  },
};

export const theme = createTheme({
  primaryColor: 'teal',
  primaryShade: 9,
  defaultRadius: 'md',
  fontFamily: '"Inter Variable", "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", sans-serif',
  components: {
    Tooltip: { defaultProps: { openDelay: 400, fz: 'xs' } },
    Modal: { defaultProps: { closeButtonProps } },
    // It is a <header>, which would be a second banner.
    ModalHeader: { defaultProps: { role: 'none' } },
    Notification: { defaultProps: { closeButtonProps } },
  },
});

/** Mantine's coloured text on a tint of its colour falls short of the contrast of 4.5 that WCAG asks for. */
export const readableColours: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-error': colors.red[9],
    ...Object.fromEntries(
      Object.entries(colors).map(([name, shades]) => [`--mantine-color-${name}-light-color`, darken(shades[9], 0.15)]),
    ),
  },
  dark: { '--mantine-color-error': colors.red[4] },
});
