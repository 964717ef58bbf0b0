import { App } from 'antd';

type Toast = (kind: 'success' | 'error', title: string, description?: string) => void;

export function useToast(): Toast {
  const { notification } = App.useApp();
  return (kind, title, description) =>
    notification[kind]({ key: title, title, description, role: kind === 'error' ? 'alert' : 'status' });
}
