import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Chores } from '../processes/chores';
import { MINUTE } from '../time/span';
import { Partitions } from './partitions';

@Injectable()
export class PartitionUpkeep implements OnApplicationBootstrap {
  constructor(
    private readonly partitions: Partitions,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.repeatInWorker('partitions', 10 * MINUTE, () => this.partitions.dropEmpty());
  }
}
