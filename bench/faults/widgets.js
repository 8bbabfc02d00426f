/* global document, window */
// The faults of the apps' scripts. A page's script element names the one that runs there.
(() => {
  const { src, dataset } = document.currentScript;
  /** Tells the app's access log that the fault was triggered. */
  const note = () =>
    fetch(new URL(`${dataset.widget}.txt`, src), { cache: 'no-store', keepalive: true }).catch(() => {});
  const noted = (fault) => () => (note(), fault());
  const onClick = (selector, fault) =>
    document.querySelectorAll(selector).forEach((control) => control.addEventListener('click', noted(fault)));

  const widgets = {
    'comment-counts': noted(() => window.wp.moderation.refreshCounts()),
    'quick-edit': () =>
      onClick('.editinline', () => document.querySelector('#post-lock-notice').replaceChildren()),
    'media-quota': noted(() => fetch('/wp-admin/tools.php').then((response) => response.json())),
    'site-activity': () => fetch('/wp-admin/admin-ajax.php?action=site_activity'),

    'offer-summary': noted(() => window.oscar.dashboard.offers.drawSummary()),
    'sales-chart': () =>
      setTimeout(
        noted(() => new window.SalesChart('#sales')),
        1500,
      ),
    'product-tabs': () =>
      onClick('a[href="#product_stock"]', async () => (await window.stockLevels).forecast()),
    'review-rating': noted(() =>
      console.error('Rating widget: the option "scale" is missing, so no stars are drawn'),
    ),

    'relation-toggle': () =>
      onClick('#relations .contextual a', () => window.jQuery('#relation_issue_to_id').issuePicker()),
    'calendar-today': () =>
      setTimeout(
        noted(() => document.querySelector('td.current-day').scrollIntoViewIfNeeded()),
        500,
      ),
    'roadmap-locale': noted(() => console.error('Missing translation: en.label_roadmap_burndown')),
    'forum-unread': () => window.jQuery.get('/projects/shop/boards?unread=1'),
  };
  widgets[dataset.widget]();
})();
