import { Modal } from 'antd';
import { useState, type ReactElement } from 'react';
import type { Goal } from '../../../../shared/api/goals';
import { useToast } from '../../common/ui/use-toast';
import styles from './goals.module.css';
import { causeOf, type Goals } from './use-goals';

interface Props {
  goal: Goal;
  goals: Goals;
  onClose: () => void;
}

export function DeleteGoalDialog({ goal, goals, onClose }: Props): ReactElement {
  const [deleting, setDeleting] = useState(false);
  const toast = useToast();

  function remove(): void {
    setDeleting(true);
    goals
      .remove(goal)
      .then(() => toast('success', 'Goal deleted successfully'))
      .catch((error) => toast('error', 'Error', causeOf(error, 'Failed to delete goal')))
      .finally(onClose);
  }

  return (
    <Modal
      open
      centered
      width={460}
      title="Are you sure you want to delete this goal?"
      closable={false}
      okText="Delete"
      okButtonProps={{ danger: true, type: 'default' }}
      confirmLoading={deleting}
      onOk={remove}
      onCancel={onClose}
    >
      <p className={styles.warning}>
        <strong>{goal.name}</strong> will leave all reports, past ones too. The events that it matched are
        kept.
      </p>
    </Modal>
  );
}
