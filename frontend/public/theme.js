// Sets the theme before the first paint. A file, not an inline script, so a strict CSP allows it.
try {
  const choice = localStorage.getItem('theme');
  const dark = choice === 'system' ? matchMedia('(prefers-color-scheme: dark)').matches : choice === 'dark';
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
} catch {
  // Storage is blocked: the light theme stands.
}
