/** For a Modal's `afterOpenChange`. With `autoFocus`, the dialog would not learn where to give the focus back. */
export const focusOnOpen =
  (id: string) =>
  (open: boolean): void => {
    // A quick hand may already be in another field.
    if (open && !document.activeElement?.closest('form')) document.getElementById(id)?.focus();
  };
