import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Public } from '../access/rules';
import { ROLES } from '../config/process-settings';
import { Answers } from '../http/answers';
import { Roles } from '../processes/roles';
import { Readiness } from './readiness';

const liveSchema = z.object({ status: z.literal('live'), roles: z.array(z.enum(ROLES)) });
const readySchema = z.object({ status: z.literal('ready') });

@ApiTags('Pipeline')
@Controller('health')
export class HealthController {
  constructor(
    private readonly roles: Roles,
    private readonly readiness: Readiness,
  ) {}

  @Get('live')
  @Public()
  @Answers(200, 'Whether the process answers. It asks neither the database nor the queue', liveSchema)
  live(): z.infer<typeof liveSchema> {
    return { status: 'live', roles: this.roles.list };
  }

  @Get('ready')
  @Public()
  @Answers(200, 'Whether events can be taken and reports read. If not, 503 says why', readySchema)
  async ready(): Promise<z.infer<typeof readySchema>> {
    await this.readiness.check();
    return { status: 'ready' };
  }
}
