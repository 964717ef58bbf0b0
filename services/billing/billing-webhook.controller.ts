import { Controller, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Public } from '../access/rules';
import { Answers } from '../http/answers';
import { parseJson } from '../http/json';
import { Problem } from '../http/problem';
import { Http } from '../http/route-options';
import { isSignedByStripe } from '../stripe/stripe-sdk';
import { BillingAccounts } from './billing-accounts';
import { StripeGateway } from './stripe-gateway';
import { StripeSync } from './stripe-sync';

const receiptSchema = z.object({ received: z.literal(true) });

const customerId = z.string().regex(/^cus_\w{1,250}$/);
/** All that is read of an event, so that one of any API version will do. */
const eventSchema = z.object({
  data: z.object({
    object: z.union([
      z.object({ customer: customerId }).transform(({ customer }) => customer),
      z.object({ id: customerId }).transform(({ id }) => id),
    ]),
  }),
});

@ApiTags('Billing')
@Controller('api/v1/billing/webhook')
export class BillingWebhookController {
  constructor(
    private readonly gateway: StripeGateway,
    private readonly accounts: BillingAccounts,
    private readonly sync: StripeSync,
  ) {}

  /** It answers once the plan is stored. After any failure, Stripe sends the event again. */
  @Post()
  @Public()
  @Http({ rawBody: true })
  @Answers(200, "Take a signed event of the operator's Stripe account", receiptSchema)
  async receive(@Req() request: FastifyRequest): Promise<z.infer<typeof receiptSchema>> {
    const body = Buffer.isBuffer(request.body) ? request.body : Buffer.of();
    if (!(await isSignedByStripe({ body, headers: request.headers }, this.gateway.account.webhookSecret)))
      throw new Problem(400, 'The signature is wrong or too old. Check STRIPE_WEBHOOK_SECRET.');
    const customer = eventSchema.safeParse(parseJson(body.toString(), 'body')).data?.data.object;
    const userId = customer && (await this.accounts.ownerOf(customer));
    if (userId) await this.sync.sync(userId);
    return { received: true };
  }
}
