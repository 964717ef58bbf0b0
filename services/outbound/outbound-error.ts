export type OutboundFault = 'refused' | 'unreachable' | 'too-slow' | 'too-large' | 'too-many-redirects';

/** Why a request to a user's address failed. The message is fit to show. */
export class OutboundError extends Error {
  constructor(
    readonly fault: OutboundFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
