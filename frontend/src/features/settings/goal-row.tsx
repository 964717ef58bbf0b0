import { DeleteOutlined, EditOutlined } from '@ant-design/icons';
import { Button, Switch } from 'antd';
import { useState, type ReactElement } from 'react';
import type { Goal } from '../../../../shared/api/goals';
import type { BreakdownRow } from '../../../../shared/api/reports';
import { formatCount, formatMoney } from '../../common/format';
import { useToast } from '../../common/ui/use-toast';
import { ruleOf, TYPES } from './goal-types';
import styles from './goals.module.css';
import { causeOf, type Goals } from './use-goals';

interface Props {
  goal: Goal;
  goals: Goals;
  /** The recent figures of all goals, when they are known. */
  figures?: BreakdownRow[];
  currency: string;
  onEdit: () => void;
  onDelete: () => void;
}

function Figures({ row, currency }: { row?: BreakdownRow; currency: string }): ReactElement {
  const count = row?.events_count ?? 0;
  return (
    <>
      <span>
        <strong>{formatCount(count)}</strong> {count === 1 ? 'completion' : 'completions'}
      </span>{' '}
      {row?.goal_value ? <span>worth {formatMoney(row.goal_value, currency)}</span> : null}
    </>
  );
}

export function GoalRow({ goal, goals, figures, currency, onEdit, onDelete }: Props): ReactElement {
  const [saving, setSaving] = useState<boolean | null>(null);
  const toast = useToast();
  const { Icon } = TYPES[goal.goal_type];
  const [words, value] = ruleOf(goal);

  function activate(is_active: boolean): void {
    if (saving !== null) return;
    setSaving(is_active);
    goals
      .update(goal, { is_active })
      .then(() => toast('success', 'Goal updated successfully'))
      .catch((error) => toast('error', 'Error', causeOf(error, 'Failed to update goal')))
      .finally(() => setSaving(null));
  }

  return (
    <li className={styles.goal} data-active={goal.is_active}>
      <span className={styles.icon} aria-hidden>
        <Icon />
      </span>
      <div className={styles.about}>
        <h3>{goal.name}</h3>
        <p>
          {words} {value && <code>{value}</code>}
          {goal.value_mapping && (
            <>
              {' '}
              · value from <code>{goal.value_mapping}</code>
            </>
          )}
          {!goal.count_as_conversion && ' · not a conversion'}
        </p>
        {goal.description && <p>{goal.description}</p>}
      </div>
      <p className={styles.figures}>
        {!goal.is_active && 'Inactive'}
        {goal.is_active && figures && (
          <Figures row={figures.find((row) => row.value === goal.name)} currency={currency} />
        )}
      </p>
      <div className={styles.controls}>
        <Switch
          aria-label={`${goal.name} is active`}
          checked={saving ?? goal.is_active}
          onChange={(on) => activate(on)}
        />
        <Button
          type="text"
          title="Edit"
          aria-label={`Edit ${goal.name}`}
          icon={<EditOutlined aria-hidden />}
          onClick={onEdit}
        />
        <Button
          type="text"
          title="Delete"
          aria-label={`Delete ${goal.name}`}
          icon={<DeleteOutlined aria-hidden />}
          onClick={onDelete}
        />
      </div>
    </li>
  );
}
