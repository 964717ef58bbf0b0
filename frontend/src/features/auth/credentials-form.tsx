import { Alert, Button, Input } from 'antd';
import { useState, type ReactElement, type SubmitEvent } from 'react';
import { LIMITS } from '../../../../shared/limits';
import { signIn, signUp } from '../../common/api/session';
import { Field } from '../../common/ui/field';
import { useToast } from '../../common/ui/use-toast';
import { useAction } from '../../common/use-action';
import styles from './auth-page.module.css';

export const MODES = {
  signIn: {
    label: 'Sign In',
    heading: 'Sign in to Footfall',
    send: signIn,
    failed: 'Sign in failed',
    done: ['Welcome back!', 'You have been signed in successfully.'],
  },
  signUp: {
    label: 'Sign Up',
    heading: 'Create your account',
    send: signUp,
    failed: 'Sign up failed',
    done: ['Account created!', 'You are signed in.'],
  },
} as const;
export type Mode = keyof typeof MODES;

interface Props {
  mode: Mode;
  email: string;
  onEmailChange: (email: string) => void;
}

export function CredentialsForm({ mode, email, onEmailChange }: Props): ReactElement {
  const { label, send, failed, done } = MODES[mode];
  const isNew = mode === 'signUp';
  const [password, setPassword] = useState('');
  const { run, pending, failure } = useAction();
  const toast = useToast();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    run(async () => {
      await send({ email, password });
      toast('success', done[0], done[1]);
    });
  }

  return (
    <form className={styles.form} onSubmit={submit}>
      <Field id="email" label="Email">
        <Input
          id="email"
          name="email"
          type="email"
          size="large"
          required
          autoComplete="username"
          placeholder="you@example.com"
          value={email}
          onChange={(event) => onEmailChange(event.target.value)}
        />
      </Field>
      <Field
        id="password"
        label="Password"
        hint={isNew && `At least ${LIMITS.passwordMinLength} characters.`}
      >
        <Input.Password
          id="password"
          name="password"
          size="large"
          required
          minLength={isNew ? LIMITS.passwordMinLength : undefined}
          autoComplete={isNew ? 'new-password' : 'current-password'}
          aria-describedby={isNew ? 'password-hint' : undefined}
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      {failure && <Alert type="error" title={failed} description={failure} />}
      <Button type="primary" size="large" htmlType="submit" loading={pending} disabled={pending}>
        {label}
      </Button>
    </form>
  );
}
