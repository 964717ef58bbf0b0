import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Public } from '../access/rules';
import { Database } from '../database/database';
import { Answers } from '../http/answers';
import { Batcher } from '../ingest/batcher';

const readySchema = z.object({ status: z.literal('ready') });

@ApiTags('Pipeline')
@Controller('health')
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly batcher: Batcher,
  ) {}

  @Get('ready')
  @Public()
  @Answers(200, 'Whether events can be taken and reports read. If not, 503 says why', readySchema)
  async ready(): Promise<z.infer<typeof readySchema>> {
    await this.database.query('SELECT');
    await this.batcher.checkRoom();
    return { status: 'ready' };
  }
}
