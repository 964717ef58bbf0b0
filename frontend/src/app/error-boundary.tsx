import { WarningOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { Component, type ReactNode } from 'react';
import { Notice } from '../common/ui/notice';

export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    const actions = (
      <>
        <Button type="primary" onClick={() => location.reload()}>
          Refresh Page
        </Button>
        <Button onClick={() => this.setState({ failed: false })}>Try Again</Button>
      </>
    );
    return (
      <Notice page role="alert" icon={<WarningOutlined />} title="Something went wrong" actions={actions}>
        We&apos;re sorry, but something unexpected happened. Please try refreshing the page.
      </Notice>
    );
  }
}
