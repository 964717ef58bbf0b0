/** The server's time, learnt from its answers. Ranges use it, so a wrong browser clock hides no event. */

let aheadMs = 0;

export function noteServerDate(header: string | null): void {
  const date = Date.parse(header ?? '');
  // The header drops the fraction of its second. Round up: running late is what would hide an event.
  if (!Number.isNaN(date)) aheadMs = date + 1000 - Date.now();
}

export const serverNow = (): number => Date.now() + aheadMs;
