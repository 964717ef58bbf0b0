/** The order of a visitor's facts: by time, and then by a rank among the facts of that instant. */
const RANKS = 2 ** 20;

/** The ranks from here on are for facts that are not events, which follow the events of their instant. */
export const AFTER_EVENTS = RANKS / 2;

export const EVENT_RANK = `least(tie, ${AFTER_EVENTS - 1})`;

/** Both as one number. */
export const placeAt = (time: string, rank: string): string => `((${time}) * ${RANKS} + ${rank})`;

export const EVENT_PLACE = placeAt('time', EVENT_RANK);
