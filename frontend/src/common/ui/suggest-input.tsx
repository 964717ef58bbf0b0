import { AutoComplete, type AutoCompleteProps } from 'antd';
import { useState, type ReactElement } from 'react';

/** Free text with suggestions. A plain `AutoComplete` opens its list when they arrive, even after the user has moved on. */
export function SuggestInput({ options, onFocus, onBlur, ...rest }: AutoCompleteProps<string>): ReactElement {
  const [hasFocus, setFocus] = useState(false);
  return (
    <AutoComplete
      {...rest}
      options={hasFocus ? options : []}
      onFocus={(event) => {
        setFocus(true);
        onFocus?.(event);
      }}
      onBlur={(event) => {
        setFocus(false);
        onBlur?.(event);
      }}
    />
  );
}
