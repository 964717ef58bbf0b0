import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Roles } from '../processes/roles';
import { Repeater } from '../time/repeater';
import { MINUTE } from '../time/span';
import { Partitions } from './partitions';

@Injectable()
export class PartitionUpkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly chore = new Repeater('partitions', 10 * MINUTE, () => this.partitions.dropEmpty());

  constructor(
    private readonly partitions: Partitions,
    private readonly roles: Roles,
  ) {}

  onApplicationBootstrap(): void {
    this.roles.startInWorker(this.chore);
  }

  onModuleDestroy(): void {
    this.chore.stop();
  }
}
