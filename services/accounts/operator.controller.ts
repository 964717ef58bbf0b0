import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  operatorClaimSchema,
  sessionSchema,
  type OperatorClaim,
  type Session,
  type User,
} from '../../shared/api/accounts';
import { CurrentUser, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import { Problem } from '../http/problem';
import { OperatorsRepository } from './operators.repository';

@ApiTags('Accounts')
@Controller('api/v1/operator')
export class OperatorController {
  constructor(private readonly operators: OperatorsRepository) {}

  @Post('claim')
  @SignedIn()
  @Answers(200, 'Become the first operator, with the token printed at start', sessionSchema)
  async claim(
    @CurrentUser() user: User,
    @Body({ schema: operatorClaimSchema }) body: OperatorClaim,
  ): Promise<Session> {
    if (!(await this.operators.claim(user.id, body.token))) {
      throw new Problem(
        403,
        'This link has been used or has expired. Run `footfall grant-operator` instead.',
      );
    }
    return { user: { ...user, is_operator: true } };
  }
}
