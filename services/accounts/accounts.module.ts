import { Module } from '@nestjs/common';
import { AuthController } from './auth.controller';
import { AuthService } from './auth.service';
import { OperatorController } from './operator.controller';
import { OperatorsRepository } from './operators.repository';
import { SessionCookie } from './session-cookie';
import { SessionsRepository } from './sessions.repository';
import { UsersRepository } from './users.repository';

@Module({
  controllers: [AuthController, OperatorController],
  providers: [AuthService, OperatorsRepository, SessionCookie, SessionsRepository, UsersRepository],
  exports: [SessionCookie, UsersRepository],
})
export class AccountsModule {}
