/** The sample page's look. It differs from the app's on purpose: this is somebody's website. */
export const STYLE = `
:root { color-scheme: light dark; --page: #fbf8f3; --card: #fff; --ink: #221d16; --soft: #655d51; --line: #e5ded2; --accent: #0f6b5c; --on-accent: #fff; }
@media (prefers-color-scheme: dark) {
  :root { --page: #171411; --card: #211d19; --ink: #f4efe7; --soft: #b3aa9c; --line: #39332b; --accent: #5fd3bc; --on-accent: #221d16; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 17px/1.55 system-ui, sans-serif; }
aside { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 16px; padding: 10px 20px; background: var(--ink); color: var(--page); font-size: 14px; }
aside a { color: inherit; font-weight: 600; }
header, main { max-width: 920px; margin: auto; padding: 24px 20px; }
header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 12px; }
header strong { font: 700 22px Georgia, serif; }
nav { display: flex; gap: 4px; }
nav a { padding: 6px 14px; border-radius: 99px; color: var(--soft); font-size: 15px; text-decoration: none; }
nav a:hover, nav a[aria-current='page'] { background: var(--line); color: var(--ink); }
main { padding-top: 9vh; text-align: center; }
h1 { margin: 0 0 20px; font: 700 clamp(34px, 7vw, 58px)/1.1 Georgia, serif; letter-spacing: -0.02em; text-wrap: balance; }
h2 { margin: 0 0 8px; font-size: 18px; }
p { max-width: 540px; margin: 0 auto; color: var(--soft); }
.hint { font-size: 14px; }
.actions, .cards { display: flex; flex-wrap: wrap; justify-content: center; gap: 14px; margin: 36px 0 16px; }
article { flex: 0 1 280px; padding: 28px 24px; border: 1px solid var(--line); border-radius: 16px; background: var(--card); }
.price { margin-bottom: 20px; color: var(--ink); font: 700 44px/1.2 Georgia, serif; }
button { padding: 12px 24px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); color: inherit; font: inherit; font-weight: 600; cursor: pointer; }
button:hover { border-color: var(--accent); }
button:active { transform: translateY(1px); }
.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
code, output { font: 14px/1.6 ui-monospace, monospace; }
output { display: inline-block; margin-top: 24px; overflow-wrap: anywhere; }
output:not(:empty) { padding: 12px 18px; border: 1px dashed var(--accent); border-radius: 10px; }
`;
