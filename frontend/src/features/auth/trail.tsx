import type { ReactElement } from 'react';

const PRINT =
  'M0-7.6c2.3 0 3.4 2.3 3.4 4.8 0 1.9-.9 3.1-1 4.8h-4.8c-.1-1.7-1-2.9-1-4.8 0-2.5 1.1-4.8 3.4-4.8zM-2.4 3.5h4.8v1.2a2.4 2.4 0 0 1-4.8 0z';
const STEPS = 12;

/** Decoration: footprints that climb like a growth curve. */
export function Trail({ className }: { className?: string }): ReactElement {
  const prints = Array.from({ length: STEPS }, (_, step) => {
    const along = step / (STEPS - 1);
    const heading = 90 - (Math.atan2(200 * along, 170) * 180) / Math.PI;
    const side = step % 2 ? 1 : -1;
    const place = `translate(${14 + 170 * along} ${118 - 100 * along ** 2}) rotate(${heading})`;
    return (
      <path
        key={step}
        d={PRINT}
        opacity={0.1 + 0.9 * along ** 1.5}
        transform={`${place} translate(${5.5 * side}) rotate(${7 * side}) scale(.85)`}
      />
    );
  });
  return (
    <svg aria-hidden className={className} viewBox="0 0 204 134" fill="var(--brand)">
      {prints}
    </svg>
  );
}
