/** Matches a click against the selectors of the site's goals. */
import { attempt } from '../guard';

/** A click on a label makes the browser click its control too. The two are one click. */
let echo: { control: Element; counted: string[] } | undefined;

/** `path` is the clicked element and its ancestors. A selector that the browser cannot read matches nothing. */
export const selectorsClicked = (path: Element[], selectors: string[]): string[] => {
  const counted = echo && path.includes(echo.control) ? echo.counted : [];
  const matching = selectors.filter((selector) => attempt(() => path.some((node) => node.matches(selector))));
  const control = path.find((node) => node instanceof HTMLLabelElement)?.control;
  echo = control && !path.includes(control) ? { control, counted: matching } : undefined;
  return matching.filter((selector) => !counted.includes(selector));
};
