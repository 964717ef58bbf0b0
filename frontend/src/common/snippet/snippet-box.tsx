import { CopyOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useRef, type ReactElement } from 'react';
import { useToast } from '../ui/use-toast';
import styles from './snippet-box.module.css';

async function copyTextOf(element: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    // Plain http has no clipboard API. If this fails too, the text is left selected for copying by hand.
    getSelection()?.selectAllChildren(element);
    return document.execCommand('copy');
  }
}

export function SnippetBox({ snippet }: { snippet: string }): ReactElement {
  const code = useRef<HTMLElement>(null);
  const toast = useToast();

  async function copy(): Promise<void> {
    if (await copyTextOf(code.current!)) toast('success', 'Copied!', 'Tracking script copied to clipboard.');
    else toast('error', 'Failed to copy', 'Please try copying manually.');
  }

  return (
    <figure className={styles.box} aria-label="Tracking script">
      <div className={styles.bar}>
        HTML
        <Button size="small" type="primary" icon={<CopyOutlined aria-hidden />} onClick={() => void copy()}>
          Copy
        </Button>
      </div>
      <pre>
        <code ref={code}>
          {snippet
            .split(/("[^"]*")/)
            .map((part, index) => (index % 2 ? <span key={index}>{part}</span> : part))}
        </code>
      </pre>
    </figure>
  );
}
