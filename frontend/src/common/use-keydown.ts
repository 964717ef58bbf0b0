import { useEffect, useEffectEvent } from 'react';

/** Listens for keys anywhere on the page. */
export function useKeydown(handler: (event: KeyboardEvent) => void): void {
  const onKeydown = useEffectEvent(handler);
  useEffect(() => {
    // Autofill sends key events that name no key.
    const listener = (event: KeyboardEvent): void => void (event.key && onKeydown(event));
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
