import { useEffect, useState, type ComponentType, type ReactElement } from 'react';
import { PageSpinner } from '../common/ui/page-spinner';

type Outcome = { Screen: ComponentType } | { error: unknown };

/**
 * A screen whose code loads when it is first shown. With `lazy`, React would hold the spinner for 300 ms however
 * soon the code came, and the screen's requests would wait that long too.
 */
export function onDemand(load: () => Promise<{ default: ComponentType }>): ComponentType {
  let loaded: Outcome | undefined;
  const fetchScreen = (): Promise<Outcome> =>
    load().then(
      (module) => (loaded = { Screen: module.default }),
      (error: unknown) => ({ error }),
    );

  return function OnDemand(): ReactElement {
    const [outcome, setOutcome] = useState(loaded);
    useEffect(() => {
      if (!outcome) void fetchScreen().then(setOutcome);
    }, [outcome]);
    if (!outcome) return <PageSpinner />;
    if ('error' in outcome) throw outcome.error;
    return <outcome.Screen />;
  };
}
