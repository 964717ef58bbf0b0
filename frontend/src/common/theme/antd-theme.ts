/** Dresses Ant Design in the palette. */
import { theme, type ThemeConfig } from 'antd';
import type { Palette } from './theme-store';

export function antdTheme(palette: Palette, dark: boolean): ThemeConfig {
  return {
    algorithm: dark ? theme.darkAlgorithm : theme.defaultAlgorithm,
    token: {
      fontFamily: palette.font,
      borderRadius: 9,
      controlHeight: 36,
      controlHeightLG: 42,
      fontSizeLG: 15,
      colorPrimary: palette.accent,
      colorPrimaryBorder: palette.accent,
      colorLink: palette.accent,
      colorSuccess: palette.good,
      colorError: palette.bad,
      colorText: palette.text,
      colorTextSecondary: palette.muted,
      colorTextTertiary: palette.muted,
      colorTextDescription: palette.muted,
      colorTextPlaceholder: palette.muted,
      colorBgLayout: palette.page,
      colorBgContainer: palette.surface,
      colorBgElevated: palette.raised,
      colorBgSpotlight: palette.tooltip,
      colorBorder: palette['line-strong'],
      colorBorderSecondary: palette.line,
      controlItemBgActive: palette['accent-soft'],
      controlItemBgActiveHover: palette['accent-soft'],
      controlOutline: `${palette.brand}33`,
      boxShadowSecondary: palette['shadow-raised'],
      lineWidthFocus: 2,
    },
    components: {
      Alert: {
        colorErrorBg: `${palette.bad}12`,
        colorErrorBorder: `${palette.bad}44`,
        withDescriptionPadding: 12,
      },
      Button: {
        colorPrimary: palette.brand,
        colorPrimaryHover: '#ff8052',
        colorPrimaryActive: '#f05e28',
        primaryColor: palette['on-brand'],
        defaultHoverColor: palette.text,
        defaultHoverBorderColor: palette.muted,
        defaultActiveColor: palette.text,
        defaultActiveBorderColor: palette.muted,
        primaryShadow: 'none',
        defaultShadow: 'none',
        fontWeight: 540,
      },
      Checkbox: { colorWhite: palette['on-accent'], borderRadiusSM: 5 },
      DatePicker: {
        colorTextLightSolid: palette['on-accent'],
        cellActiveWithRangeBg: palette['accent-soft'],
      },
      Dropdown: { colorPrimary: palette.accent, paddingBlock: 6 },
      Pagination: { colorPrimary: palette.accent },
      Segmented: {
        trackBg: palette.subtle,
        itemColor: palette.muted,
        itemSelectedBg: dark ? palette['line-strong'] : palette.surface,
      },
      Tabs: {
        itemColor: palette.muted,
        itemHoverColor: palette.text,
        itemActiveColor: palette.text,
        itemSelectedColor: palette.text,
        inkBarColor: palette.brand,
        horizontalItemGutter: 20,
      },
    },
  };
}
