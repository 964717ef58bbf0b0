import {
  BranchesOutlined,
  ClearOutlined,
  DeleteOutlined,
  GroupOutlined,
  LinkOutlined,
} from '@ant-design/icons';
import { Button } from 'antd';
import { useState, type ComponentType, type ReactElement } from 'react';
import type { MendRule } from '../../../../shared/api/mend';
import type { Project } from '../../../../shared/api/projects';
import { IconTile } from '../../common/ui/icon-tile';
import { Loaded } from '../../common/ui/loaded';
import { Row, Rows } from '../../common/ui/rows';
import { Section } from '../../common/ui/section';
import styles from './mend.module.css';
import {
  ChannelDialog,
  PageGroupDialog,
  ParameterDialog,
  RemoveDialog,
  type DialogProps,
} from './rule-dialogs';
import { detailOf, titleOf } from './rule-words';
import { SpamDialog } from './spam-dialog';
import { useMending } from './use-mending';
import { WorkBanner } from './work-banner';

interface Kind {
  kind: MendRule['kind'];
  title: string;
  lead: string;
  verb: string;
  empty: string;
  Icon: typeof LinkOutlined;
  Dialog: ComponentType<DialogProps>;
}

const KINDS: Kind[] = [
  {
    kind: 'channel',
    title: 'Channel rules',
    lead: 'Name your own sources and groups, for past and future visits. Where several rules match, the top one wins.',
    verb: 'Add channel rule',
    empty: 'None yet. Count three referrers as Partners, or a stray tag as Email.',
    Icon: BranchesOutlined,
    Dialog: ChannelDialog,
  },
  {
    kind: 'page_group',
    title: 'Page groups',
    lead: 'Count pages that differ only by an id as one, in reports, goals and funnels.',
    verb: 'Add page group',
    empty: 'None yet. With /orders/:id, a thousand order pages become one row.',
    Icon: GroupOutlined,
    Dialog: PageGroupDialog,
  },
  {
    kind: 'parameter',
    title: 'Kept query parameters',
    lead: 'A page is its path. Keep the parameters that tell your pages apart.',
    verb: 'Keep a parameter',
    empty: 'None yet. Keep q to see /search?q=shoes as a page of its own.',
    Icon: LinkOutlined,
    Dialog: ParameterDialog,
  },
  {
    kind: 'spam',
    title: 'Spam',
    lead: 'The owner can delete events by a filter, and keep more of them out. Unlike the rules above, that is for good.',
    verb: 'Delete spam',
    empty: 'No rule drops new events.',
    Icon: ClearOutlined,
    Dialog: SpamDialog,
  },
];

export function MendTab({ project }: { project: Project }): ReactElement {
  const mending = useMending(project.id);
  const [adding, setAdding] = useState<Kind>();
  const [doomed, setDoomed] = useState<MendRule>();

  function section(each: Kind, all: MendRule[]): ReactElement {
    const { kind, title, lead, verb, empty, Icon } = each;
    const rules = all.filter((rule) => rule.kind === kind).reverse();
    const action = (kind !== 'spam' || project.role === 'owner') && (
      <Button danger={kind === 'spam'} onClick={() => setAdding(each)}>
        {verb}
      </Button>
    );
    return (
      <Section key={kind} title={title} lead={lead} action={action}>
        {rules.length === 0 ? (
          <p className={styles.empty}>{empty}</p>
        ) : (
          <Rows label={title}>
            {rules.map((rule) => (
              <Row
                key={rule.id}
                icon={<IconTile Icon={Icon} />}
                title={titleOf(rule)}
                detail={detailOf(rule)}
              >
                <Button
                  type="text"
                  aria-label={`Remove ${titleOf(rule)}`}
                  icon={<DeleteOutlined aria-hidden />}
                  onClick={() => setDoomed(rule)}
                />
              </Row>
            ))}
          </Rows>
        )}
      </Section>
    );
  }

  return (
    <>
      <Loaded request={mending.state} failure="Failed to load the rules" height={320}>
        {({ rules, work }) => (
          <>
            {work.map((each) => (
              <WorkBanner key={each.id} work={each} />
            ))}
            {KINDS.map((each) => section(each, rules))}
          </>
        )}
      </Loaded>
      {adding && <adding.Dialog project={project} mending={mending} onClose={() => setAdding(undefined)} />}
      {doomed && (
        <RemoveDialog
          project={project}
          mending={mending}
          rule={doomed}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </>
  );
}
