/** The sample page's own script: a tiny router, and the buttons. As a module it runs after the deferred tracker. */
export const SCRIPT = `
const links = [...document.querySelectorAll('nav a')];
const sections = document.querySelectorAll('section');
const status = document.getElementById('status');
const BLOCKED = 'The tracker did not load. A content blocker may be stopping it.';

function show() {
  const path = location.pathname.toLowerCase().replace(/[/]$/, '');
  links.forEach((link, index) => {
    const isShown = link.pathname.toLowerCase() === path;
    sections[index].hidden = !isShown;
    link.setAttribute('aria-current', isShown ? 'page' : 'false');
    if (isShown) document.title = link.textContent + ' · Acme Notes';
  });
  status.textContent = window.footfall ? '' : BLOCKED;
}

function track(name, properties) {
  if (!window.footfall) return;
  window.footfall('event', name, properties);
  status.textContent = 'footfall("event", "' + name + '", ' + JSON.stringify(properties, null, 1) + ')';
}

for (const link of links) {
  link.addEventListener('click', (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (link.href !== location.href) history.pushState(null, '', link.href);
    show();
  });
}
addEventListener('popstate', show);
show();

document.getElementById('sign-up').addEventListener('click', () => track('signup', { method: 'sample_page' }));
for (const button of document.querySelectorAll('[data-buy]')) {
  button.addEventListener('click', () =>
    track('purchase', {
      revenue: Number(button.dataset.buy),
      currency: 'USD',
      order_id: 'sample-' + Math.random().toString(36).slice(2, 10),
    }),
  );
}
`;
