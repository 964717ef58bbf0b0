import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { propertyListSchema, type PropertyList } from '../../shared/api/properties';
import { LIMITS } from '../../shared/limits';
import { CurrentSite, MemberOrKey } from '../access/rules';
import { storable } from '../database/storable';
import { Answers } from '../http/answers';
import { rangeOf, summaryParams } from '../reports/params';
import type { Site } from '../sites/site';
import { Calendar } from '../time/calendar';
import { PropertiesRepository } from './properties.repository';

const propertyParams = summaryParams.pick({ from: true, to: true }).extend({
  event_name: z
    .string()
    .trim()
    .max(LIMITS.eventNameLength)
    .overwrite(storable)
    .optional()
    .describe('Only the properties of events with this name.'),
});

@ApiTags('Reports')
@Controller('api/v1/projects/:projectId/stats')
export class PropertiesController {
  constructor(private readonly properties: PropertiesRepository) {}

  @Get('properties')
  @MemberOrKey()
  @Answers(200, 'The names of the event properties sent in a range', propertyListSchema)
  list(
    @CurrentSite() site: Site,
    @Query({ schema: propertyParams }) params: z.output<typeof propertyParams>,
  ): Promise<PropertyList> {
    const range = rangeOf({ ...params, filters: [], goals: [] }, new Calendar(site.timezone));
    return this.properties.names(site, range, params.event_name || undefined);
  }
}
