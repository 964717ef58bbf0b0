/** The `locale` dimension. */
import { memoise } from '../../../shared/memoise';

const LONGEST_TAG = 64;

const canonical = memoise(1000, (text): string | null => {
  // Servers also send POSIX names (en_US.UTF-8) and whole Accept-Language headers.
  const tag = /^[a-z]{2,3}(?:[-_][a-z\d]+)*(?=$|[.,;@\s])/i.exec(text.trim())?.[0];
  if (!tag) return null;
  try {
    const { language, script, region } = new Intl.Locale(tag.replaceAll('_', '-'));
    return language && language !== 'und' ? [language, script, region].filter(Boolean).join('-') : null;
  } catch {
    return null;
  }
});

export const readLocale = (locale: string | null): string | null =>
  locale ? canonical(locale.slice(0, LONGEST_TAG)) : null;
