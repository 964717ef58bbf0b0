import {
  AndroidFilled,
  AppleFilled,
  ChromeOutlined,
  CompassOutlined,
  DesktopOutlined,
  FireOutlined,
  FundProjectionScreenOutlined,
  GlobalOutlined,
  LaptopOutlined,
  LinuxOutlined,
  LoginOutlined,
  MobileOutlined,
  QuestionCircleOutlined,
  TabletOutlined,
  WindowsFilled,
} from '@ant-design/icons';
import type { ReactElement } from 'react';
import type { Dimension } from '../../../../shared/catalogue';
import { SiteIcon } from '../../common/ui/site-icon';
import styles from './value-name.module.css';

type Icon = typeof GlobalOutlined;

const FLAG_FILES = import.meta.glob<string>('../../../../node_modules/country-flag-icons/3x2/*.svg', {
  eager: true,
  exhaustive: true,
  query: '?url',
  import: 'default',
});
const FLAGS = new Map(
  Object.entries(FLAG_FILES).map(([path, url]) => [/([^/]+)\.svg$/.exec(path)?.[1], url]),
);

/** The first pattern that matches gives the icon. */
const BY_NAME: Partial<Record<Dimension, [RegExp, Icon][]>> = {
  browser: [
    [/chrom/i, ChromeOutlined],
    [/safari/i, CompassOutlined],
    [/firefox/i, FireOutlined],
    [/./, GlobalOutlined],
  ],
  os: [
    [/windows/i, WindowsFilled],
    [/^(mac|ios|ipad)/i, AppleFilled],
    [/android/i, AndroidFilled],
    [/chrom/i, ChromeOutlined],
    [/linux|ubuntu|debian|fedora/i, LinuxOutlined],
    [/./, LaptopOutlined],
  ],
  device: [
    [/mobile/, MobileOutlined],
    [/tablet/, TabletOutlined],
    [/./, DesktopOutlined],
  ],
};

function screenIcon(width: number): Icon {
  if (width < 768) return MobileOutlined;
  if (width < 1024) return TabletOutlined;
  return width < 1920 ? DesktopOutlined : FundProjectionScreenOutlined;
}

const glyph = (Glyph: Icon): ReactElement => <Glyph aria-hidden className={styles.glyph} />;

/** `null` for the dimensions that have no icons. */
export function valueIcon(dimension: Dimension, value: string | null): ReactElement | null {
  if (dimension === 'referrer' || dimension === 'channel') {
    return value === null ? glyph(LoginOutlined) : <SiteIcon domain={value} size={18} />;
  }
  if (dimension === 'country') {
    const flag = FLAGS.get(value ?? '');
    return flag ? <img className={styles.flag} src={flag} alt="" /> : glyph(QuestionCircleOutlined);
  }
  if (dimension === 'screen')
    return glyph(value === null ? QuestionCircleOutlined : screenIcon(parseInt(value)));
  const icons = BY_NAME[dimension];
  return icons ? glyph(icons.find(([name]) => name.test(value ?? ''))?.[1] ?? QuestionCircleOutlined) : null;
}
