/** What the snippet's script tag says. */

// Only known while the script first runs, and null if the tag has type="module".
export const script = document.currentScript as HTMLScriptElement | null;

/** A `data-` attribute without the spaces around it; empty when missing. */
export const setting = (name: string): string => script?.getAttribute('data-' + name)?.trim() || '';

export const autoTrack = !/^false$/i.test(setting('auto-track'));
