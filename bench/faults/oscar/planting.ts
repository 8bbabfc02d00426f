import { before, type Planting, widget } from '../planting.js';

const assets = { folder: 'media/extras', path: '/media/extras' };

const posts = (path: string) => ({ address: `^${path}`, field: 'csrfmiddlewaretoken' });

export default {
  accessLog: 'server.log',
  assets,
  faults: [
    {
      ...widget(assets, 'offer-summary', '^/dashboard/offers/\\d+/$'),
      kind: 'exception at load',
      sign: /drawSummary/,
    },
    {
      ...widget(assets, 'sales-chart', '^/dashboard/$'),
      kind: 'exception after a delay',
      sign: /SalesChart/,
    },
    {
      ...widget(assets, 'product-tabs', '^/dashboard/catalogue/products/'),
      kind: 'rejection',
      sign: /reading .{1,2}forecast/,
    },
    { ...widget(assets, 'review-rating', '/reviews/add/$'), kind: 'console error', sign: /Rating widget/ },
    {
      id: 'stock-alerts',
      kind: '5xx on a page',
      requests: { address: '^/dashboard/catalogue/stock-alerts/' },
      effect: 'crash',
      sign: /stock-alerts/,
    },
    {
      id: 'new-address',
      kind: '5xx on a form',
      requests: posts('/accounts/addresses/add/'),
      effect: 'crash',
      sign: /addresses\/add/,
    },
    {
      id: 'voucher-script',
      kind: 'failed load',
      edit: before(
        '</body>',
        '^/dashboard/vouchers/$',
        '<script src="/static/oscar/js/oscar/voucher-filters.js"></script>',
      ),
      path: '/static/oscar/js/oscar/voucher-filters.js',
      sign: /voucher-filters\.js/,
    },
    {
      id: 'delivery-link',
      kind: 'broken link',
      edit: before(
        '<h2>Product Information',
        '^/catalogue/[\\w-]+_\\d+/$',
        '<p><a href="/delivery-and-returns/">Delivery and returns</a></p>',
      ),
      path: '/delivery-and-returns/',
      sign: /delivery-and-returns/,
    },
    {
      id: 'customer-page',
      kind: 'error page with 200',
      requests: { address: '^/dashboard/users/\\d+/$' },
      effect: 'error-page',
      sign: /dashboard\/users\/\d/,
    },
    {
      // The field has min="0".
      id: 'empty-voucher-set',
      kind: 'crash on a boundary',
      requests: { address: '^/dashboard/vouchers/sets/create/', field: 'count', value: '^0$' },
      effect: 'crash',
      sign: /vouchers\/sets\/create/,
    },
    {
      // The field is required, and has maxlength="128".
      id: 'partner-name',
      kind: 'accepts what it forbids',
      requests: { address: '^/dashboard/partners/create/', field: 'name' },
      effect: 'skip-check',
      sign: /partners\/create/,
    },
  ],
  breakages: [
    {
      id: 'new-wish-list',
      kind: 'server error',
      requests: posts('/accounts/wishlists/create/'),
      effect: 'crash',
    },
    {
      id: 'new-product-type',
      kind: 'always refused',
      requests: posts('/dashboard/catalogue/product-type/create/'),
      effect: 'refuse',
    },
    {
      id: 'new-page',
      kind: 'field gone',
      requests: posts('/dashboard/pages/create/'),
      edit: { page: '^/dashboard/pages/create/', find: '<input type="text" name="url"[^>]*>', put: '' },
    },
    {
      id: 'new-address',
      kind: 'field renamed',
      requests: posts('/accounts/addresses/add/'),
      edit: { page: '^/accounts/addresses/add/', find: 'name="line4"', put: 'name="city"' },
    },
    {
      id: 'new-range',
      kind: 'dead button',
      requests: posts('/dashboard/ranges/create/'),
      edit: { page: '^/dashboard/ranges/create/', find: 'type="submit"', put: 'type="button"' },
    },
    {
      id: 'new-partner',
      kind: 'save dropped',
      requests: posts('/dashboard/partners/create/'),
      effect: 'drop',
    },
    {
      id: 'new-option',
      kind: 'save dropped',
      requests: posts('/dashboard/catalogue/option/create/'),
      effect: 'drop',
    },
  ],
} satisfies Planting;
