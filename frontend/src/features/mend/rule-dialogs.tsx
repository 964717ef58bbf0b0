/** The dialogs that add and remove a rule. Each shows what that would change. */
import { Input } from 'antd';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { MendRule, NewRule } from '../../../../shared/api/mend';
import type { Project } from '../../../../shared/api/projects';
import { CHANNEL_FIELDS, MEND_LIMITS } from '../../../../shared/mend';
import { Field } from '../../common/ui/field';
import { FormDialog } from '../../common/ui/form-dialog';
import { useToast } from '../../common/ui/use-toast';
import { ChangePreview } from './change-preview';
import { ConditionsEditor, conditionsOf, FIRST_DRAFT } from './conditions-editor';
import styles from './mend.module.css';
import { titleOf } from './rule-words';
import type { MendingApi } from './use-mending';

export interface DialogProps {
  project: Project;
  mending: MendingApi;
  onClose: () => void;
}

type AddProps = DialogProps & { title: string; rule: NewRule | undefined; children: ReactNode };

function AddDialog({ project, mending, onClose, title, rule, children }: AddProps): ReactElement {
  const toast = useToast();
  async function submit(): Promise<void> {
    await mending.add(rule!);
    toast('success', 'Rule added', 'It applies to new events now, and to the past shortly.');
    onClose();
  }
  return (
    <FormDialog
      title={title}
      verb="Apply to history"
      width={640}
      disabled={!rule}
      onSubmit={submit}
      onClose={onClose}
    >
      {children}
      <ChangePreview project={project} change={rule && { add: rule }} />
    </FormDialog>
  );
}

interface TextProps {
  id: string;
  label: string;
  hint: string;
  example: string;
  value: string;
  onChange: (value: string) => void;
}

function TextField({ id, label, hint, example, value, onChange }: TextProps): ReactElement {
  return (
    <Field id={id} label={label} hint={hint}>
      <Input
        id={id}
        aria-describedby={`${id}-hint`}
        placeholder={example}
        maxLength={MEND_LIMITS.textLength}
        autoCapitalize="none"
        autoComplete="off"
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

export function ChannelDialog(props: DialogProps): ReactElement {
  const [drafts, setDrafts] = useState([FIRST_DRAFT]);
  const [group, setGroup] = useState('');
  const [channel, setChannel] = useState('');
  const conditions = conditionsOf(drafts);
  const result = { channel_group: group.trim() || undefined, channel: channel.trim() || undefined };
  const isComplete = conditions && (result.channel_group ?? result.channel);
  return (
    <AddDialog
      {...props}
      title="Add a channel rule"
      rule={isComplete ? { kind: 'channel', conditions, ...result } : undefined}
    >
      <ConditionsEditor
        legend="When a visit begins where"
        fields={CHANNEL_FIELDS}
        drafts={drafts}
        onChange={setDrafts}
      />
      <div className={styles.pair}>
        <TextField
          id="mend-group"
          label="Channel group"
          hint="A new group, or one that exists. Blank leaves it."
          example="Partners"
          value={group}
          onChange={setGroup}
        />
        <TextField
          id="mend-channel"
          label="Channel"
          hint="The source's name. Blank leaves it."
          example="acme"
          value={channel}
          onChange={setChannel}
        />
      </div>
    </AddDialog>
  );
}

type OneTextProps = DialogProps & {
  title: string;
  field: Omit<TextProps, 'value' | 'onChange'>;
  ruleOf: (text: string) => NewRule;
};

function OneTextDialog({ field, ruleOf, ...props }: OneTextProps): ReactElement {
  const [text, setText] = useState('');
  return (
    <AddDialog {...props} rule={text.trim() ? ruleOf(text) : undefined}>
      <TextField {...field} value={text} onChange={setText} />
    </AddDialog>
  );
}

export const PageGroupDialog = (props: DialogProps): ReactElement => (
  <OneTextDialog
    {...props}
    title="Add a page group"
    field={{
      id: 'mend-pattern',
      label: 'Pattern',
      hint: 'Write :name for one segment, and a closing * for all the rest. A plain path such as /orders/new stays out of wider groups.',
      example: '/orders/:id',
    }}
    ruleOf={(pattern) => ({ kind: 'page_group', pattern })}
  />
);

export const ParameterDialog = (props: DialogProps): ReactElement => (
  <OneTextDialog
    {...props}
    title="Keep a query parameter"
    field={{
      id: 'mend-parameter',
      label: 'Parameter name',
      hint: 'Its values will show in reports, public ones included. Do not keep tokens or personal data.',
      example: 'q',
    }}
    ruleOf={(name) => ({ kind: 'parameter', name })}
  />
);

export function RemoveDialog({
  project,
  mending,
  onClose,
  rule,
}: DialogProps & { rule: MendRule }): ReactElement {
  const toast = useToast();
  async function submit(): Promise<void> {
    await mending.remove(rule);
    toast('success', 'Rule removed');
    onClose();
  }
  const isSpam = rule.kind === 'spam';
  return (
    <FormDialog
      title="Remove this rule?"
      verb="Remove"
      width={isSpam ? 480 : 640}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>
        Without <strong>{titleOf(rule)}</strong>,{' '}
        {isSpam
          ? 'such events are recorded again. What was deleted does not come back.'
          : 'the past returns to how it was.'}
      </p>
      {!isSpam && <ChangePreview project={project} change={{ remove: rule.id }} />}
    </FormDialog>
  );
}
