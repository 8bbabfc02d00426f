import { before, type Planting, widget } from '../planting.js';

const assets = { folder: 'www/wp-content/extras', path: '/wp-content/extras' };

const AJAX = '^/wp-admin/admin-ajax.php';
const newTerm = (taxonomy: string) => ({ address: AJAX, field: 'taxonomy', value: `^${taxonomy}$` });
const NEW_USER = { address: '^/wp-admin/user-new.php', field: 'email' };

export default {
  accessLog: 'php.log',
  assets,
  faults: [
    {
      ...widget(assets, 'comment-counts', '^/wp-admin/edit-comments.php'),
      kind: 'exception at load',
      sign: /refreshCounts/,
    },
    {
      ...widget(assets, 'quick-edit', '^/wp-admin/edit.php'),
      kind: 'exception on a click',
      sign: /replaceChildren/,
    },
    {
      ...widget(assets, 'media-quota', '^/wp-admin/media-new.php'),
      kind: 'rejection',
      sign: /is not valid JSON/,
    },
    {
      id: 'media-settings',
      kind: '5xx on a page',
      requests: { address: '^/wp-admin/options-media.php' },
      effect: 'crash',
      sign: /options-media\.php/,
    },
    {
      id: 'data-request',
      kind: '5xx on a form',
      requests: {
        address: '^/wp-admin/export-personal-data.php',
        field: 'username_or_email_for_privacy_request',
      },
      effect: 'crash',
      sign: /export-personal-data\.php/,
    },
    {
      ...widget(assets, 'site-activity', '^/wp-admin/(index.php)?$'),
      kind: '5xx in the background',
      requests: { address: `${AJAX}\\?action=site_activity` },
      effect: 'crash',
      sign: /site_activity/,
    },
    {
      id: 'category-style',
      kind: 'failed load',
      edit: before(
        '</head>',
        '^/wp-admin/term.php',
        '<link rel="stylesheet" href="/wp-admin/css/term-editor.min.css">',
      ),
      path: '/wp-admin/css/term-editor.min.css',
      sign: /term-editor\.min\.css/,
    },
    {
      id: 'redirects-link',
      kind: 'broken link',
      edit: before(
        '<form name="form"',
        '^/wp-admin/options-permalink.php',
        '<p><a href="options-redirects.php">Redirects</a></p>',
      ),
      path: '/wp-admin/options-redirects.php',
      sign: /options-redirects\.php/,
    },
    {
      id: 'health-info',
      kind: 'error page with 200',
      requests: { address: '^/wp-admin/site-health.php\\?tab=debug' },
      effect: 'error-page',
      sign: /site-health\.php\?tab=debug/,
    },
    {
      // Its field states no limit, and the column holds 200 characters.
      id: 'long-term-name',
      kind: 'crash on a boundary',
      requests: { address: AJAX, field: 'tag-name', value: '^.{201}' },
      effect: 'crash',
      sign: /edit-tags\.php/,
    },
    {
      id: 'user-email',
      kind: 'accepts what it forbids',
      requests: NEW_USER,
      effect: 'skip-check',
      sign: /user-new\.php/,
    },
  ],
  breakages: [
    { id: 'new-user', kind: 'server error', requests: NEW_USER, effect: 'crash' },
    { id: 'new-tag', kind: 'always refused', requests: newTerm('post_tag'), effect: 'refuse' },
    {
      id: 'comment',
      kind: 'field gone',
      requests: { address: '^/wp-comments-post.php', field: 'comment_post_ID' },
      edit: { page: '^/\\?', find: '<p class="comment-form-comment">.*?</p>', put: '' },
    },
    {
      id: 'quick-draft',
      kind: 'field renamed',
      requests: { address: '^/wp-admin/post.php', field: 'action', value: '^post-quickdraft-save$' },
      edit: { page: '^/wp-admin/(index.php)?$', find: 'name="post_title"', put: 'name="draft_title"' },
    },
    {
      id: 'new-menu',
      kind: 'dead button',
      requests: { address: '^/wp-admin/nav-menus.php', field: 'menu', value: '^0$' },
      edit: {
        page: '^/wp-admin/nav-menus.php',
        find: 'type="submit"(?= name="save_menu")',
        put: 'type="button"',
      },
    },
    { id: 'new-category', kind: 'save dropped', requests: newTerm('category'), effect: 'drop' },
    {
      id: 'data-request',
      kind: 'save dropped',
      requests: {
        address: '^/wp-admin/export-personal-data.php',
        field: 'username_or_email_for_privacy_request',
      },
      effect: 'drop',
    },
  ],
} satisfies Planting;
