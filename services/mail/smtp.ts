import type { Transporter } from 'nodemailer';

interface Timeouts {
  connectionTimeout: number;
  greetingTimeout: number;
  socketTimeout: number;
}

/** Nodemailer is loaded here, so an installation without mail never loads it. */
export async function withSmtp(
  url: string,
  timeouts: Timeouts,
  work: (transport: Transporter) => Promise<unknown>,
): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({ url, ...timeouts });
  try {
    await work(transport);
  } finally {
    // `pool=true` in the address would keep the connection open.
    transport.close();
  }
}
