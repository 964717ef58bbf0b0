import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import type { User } from '../../shared/api/accounts';
import {
  spendImportListSchema,
  spendImportSchema,
  spendPreviewSchema,
  spendReportSchema,
  type SpendImport,
  type SpendImportList,
  type SpendPreview,
  type SpendReport,
} from '../../shared/api/ad-spend';
import { fileHintsSchema } from '../../shared/api/files';
import { LIMITS } from '../../shared/limits';
import { MODELS } from '../../shared/revenue';
import { CurrentSite, CurrentUser, Member, MemberOrKey } from '../access/rules';
import { storable } from '../database/storable';
import { Answers } from '../http/answers';
import { currency } from '../ingest/fields';
import { rangeOf, summaryParams } from '../reports/params';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { readUpload, Upload } from '../uploads/uploads';
import { readSpendApart, type SpendFile } from './spend-file';
import { SpendImports } from './spend-imports';
import { SpendReports } from './spend-report';

const name = z.string().trim().max(LIMITS.dimensionLength).transform(storable);
const fileParams = fileHintsSchema.extend({
  source: name.optional().describe('For rows that name none.'),
  currency: currency.optional().describe("For rows that name none. The site's by default."),
  file_name: name.default('Ad spend'),
});
type FileParams = z.output<typeof fileParams>;

const reportParams = summaryParams
  .pick({ from: true, to: true })
  .extend({ model: z.enum(MODELS).default(MODELS[0]) });
type ReportParams = z.output<typeof reportParams>;

const read = (site: Site, body: unknown, params: FileParams): Promise<SpendFile> =>
  readUpload(body, (file) => readSpendApart(file, params, site.currency));

@ApiTags('Revenue')
@Controller('api/v1/projects/:projectId')
export class AdSpendController {
  constructor(
    private readonly imports: SpendImports,
    private readonly reports: SpendReports,
  ) {}

  @Get('stats/ad-spend')
  @MemberOrKey()
  @Answers(200, 'Cost, return on spend and cost per customer, by source and campaign', spendReportSchema)
  report(
    @CurrentSite() site: Site,
    @Query({ schema: reportParams }) { model, ...dates }: ReportParams,
  ): Promise<SpendReport> {
    return this.reports.report(
      site,
      rangeOf({ ...dates, filters: [], goals: [] }, new Calendar(site.timezone)),
      model,
    );
  }

  @Post('ad-spend/preview')
  @Member('manage_settings')
  @Upload()
  @Answers(200, 'Read a file of ad spend, and store nothing', spendPreviewSchema)
  async preview(
    @CurrentSite() site: Site,
    @Body() body: unknown,
    @Query({ schema: fileParams }) params: FileParams,
  ): Promise<SpendPreview> {
    return this.imports.preview(site, await read(site, body, params));
  }

  @Post('ad-spend/imports')
  @Member('manage_settings')
  @Upload()
  @Answers(201, 'Import a file of ad spend', spendImportSchema)
  async add(
    @CurrentSite() site: Site,
    @CurrentUser() user: User,
    @Body() body: unknown,
    @Query({ schema: fileParams }) params: FileParams,
  ): Promise<SpendImport> {
    return this.imports.add(site, user, params.file_name, await read(site, body, params));
  }

  @Get('ad-spend/imports')
  @Member('view_analytics')
  @Answers(200, 'The imports of ad spend, newest first', spendImportListSchema)
  async list(@CurrentSite() site: Site): Promise<SpendImportList> {
    return { imports: await this.imports.list(site) };
  }

  @Delete('ad-spend/imports/:importId')
  @Member('manage_settings')
  @Answers(204, 'Undo an import of ad spend')
  remove(@CurrentSite() site: Site, @CurrentUser() user: User, @Param('importId') id: string): Promise<void> {
    return this.imports.remove(site, user, id);
  }
}
