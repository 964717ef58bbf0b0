/** Marks for what is known only at run time. `services/web/template.ts` fills them in. */
import type { ReactElement, ReactNode } from 'react';
import type { Facts, Statistic, TeamMember, Testimonial } from '../../../shared/public-site';

/** A fact, or a field of the list item in hand. */
export type FactName = keyof Facts | keyof Testimonial | keyof TeamMember | keyof Statistic;

/** Stands for the value, in text or in an attribute. */
export const fact = (name: FactName): string => `%%${name}%%`;

export const ORIGIN = fact('origin');

/** `If`, for plain text and attributes. */
export const when = (name: FactName, then: string, otherwise = ''): string =>
  `%%#${name}%%${then}%%/${name}%%${otherwise && unless(name, otherwise)}`;

/** `Unless`, for plain text and attributes. */
export const unless = (name: FactName, then: string): string => `%%^${name}%%${then}%%/${name}%%`;

interface Props {
  fact: FactName;
  children: ReactNode;
}

/** Shows its children if the fact is there, or once for each item if it is a list. */
export function If({ fact: name, children }: Props): ReactElement {
  return (
    <>
      {`%%#${name}%%`}
      {children}
      {`%%/${name}%%`}
    </>
  );
}

export function Unless({ fact: name, children }: Props): ReactElement {
  return (
    <>
      {`%%^${name}%%`}
      {children}
      {`%%/${name}%%`}
    </>
  );
}
