import { Body, Controller, Get, Param, Post, Put, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { User } from '../../shared/api/accounts';
import { uploadSchema, type UploadState } from '../../shared/api/files';
import { CurrentUser, SignedIn } from '../access/rules';
import { Answers } from '../http/answers';
import { Problem } from '../http/problem';
import { bodyOf, StreamedBody } from './streamed-body';
import { UploadStore } from './upload-store';

const newUpload = z.strictObject({
  name: z.string().trim().min(1).max(255),
  size: z.int().min(0).describe('In bytes.'),
});
const partParams = z.object({ offset: z.coerce.number().int().min(0).default(0) });

@ApiTags('Imports')
@Controller('api/v1/uploads')
@SignedIn()
export class UploadsController {
  constructor(private readonly store: UploadStore) {}

  @Post()
  @Answers(201, 'Announce a large file', uploadSchema)
  begin(
    @CurrentUser() user: User,
    @Body({ schema: newUpload }) { name, size }: z.output<typeof newUpload>,
  ): Promise<UploadState> {
    return this.store.begin(user.id, name, size);
  }

  @Get(':uploadId')
  @Answers(200, 'How much of a file has arrived', uploadSchema)
  state(@CurrentUser() user: User, @Param('uploadId') id: string): Promise<UploadState> {
    return this.store.ofUser(user.id, id);
  }

  @Put(':uploadId')
  @StreamedBody()
  @Answers(200, 'Send the file, or its next part', uploadSchema)
  async append(
    @CurrentUser() user: User,
    @Param('uploadId') id: string,
    @Query({ schema: partParams }) { offset }: z.output<typeof partParams>,
    @Req() request: FastifyRequest,
  ): Promise<UploadState> {
    const upload = await this.store.ofUser(user.id, id);
    if (offset !== upload.received) throw Problem.field('offset', `must be ${upload.received}`, 409);
    return this.store.append(upload, bodyOf(request, upload.size - offset));
  }
}
