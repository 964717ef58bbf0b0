import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { fileHintsSchema } from '../../shared/api/files';
import { rateImportSchema, rateStatusSchema, type RateImport, type RateStatus } from '../../shared/api/rates';
import type { FileHints } from '../../shared/files';
import { Operator, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import { readUpload, Upload } from '../uploads/uploads';
import { readRatesApart } from './rate-file';
import { RatesService } from './rates.service';

@ApiTags('Revenue')
@Controller('api/v1/exchange-rates')
export class RatesController {
  constructor(private readonly rates: RatesService) {}

  @Get()
  @SignedIn()
  @Answers(200, 'The exchange rates that this installation has', rateStatusSchema)
  status(): Promise<RateStatus> {
    return this.rates.status();
  }

  @Post()
  @Operator()
  @Upload()
  @Answers(200, 'Import exchange rates, for every site', rateImportSchema)
  async import(
    @Body() body: unknown,
    @Query({ schema: fileHintsSchema }) hints: FileHints,
  ): Promise<RateImport> {
    return this.rates.store(await readUpload(body, (file) => readRatesApart(file, hints)));
  }
}
