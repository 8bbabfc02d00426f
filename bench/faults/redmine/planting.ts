import { before, type Planting, widget } from '../planting.js';

const assets = { folder: 'public/extras', path: '/extras' };

const NEW_VERSION = { address: '^/projects/[^/]+/versions$', field: 'version[name]' };
const NEW_CATEGORY = { address: '^/projects/[^/]+/issue_categories$', field: 'issue_category[name]' };
const NEW_DOCUMENT = { address: '^/projects/[^/]+/documents$', field: 'document[category_id]' };

export default {
  accessLog: 'access.log',
  assets,
  faults: [
    {
      ...widget(assets, 'relation-toggle', '^/issues/\\d+'),
      kind: 'exception on a click',
      sign: /issuePicker/,
    },
    {
      ...widget(assets, 'calendar-today', '/issues/calendar'),
      kind: 'exception after a delay',
      sign: /scrollIntoViewIfNeeded/,
    },
    {
      ...widget(assets, 'roadmap-locale', '/roadmap'),
      kind: 'console error',
      sign: /label_roadmap_burndown/,
    },
    {
      id: 'wiki-history',
      kind: '5xx on a page',
      requests: { address: '/wiki/[^/]+/history' },
      effect: 'crash',
      sign: /wiki\/[^/]+\/history/,
    },
    {
      id: 'new-document',
      kind: '5xx on a form',
      requests: NEW_DOCUMENT,
      effect: 'crash',
      sign: /\/documents\b/,
    },
    {
      ...widget(assets, 'forum-unread', '^/boards/\\d+/topics/\\d+'),
      kind: '5xx in the background',
      requests: { address: '/boards\\?unread=1' },
      effect: 'crash',
      sign: /boards\?unread/,
    },
    {
      id: 'news-image',
      kind: 'failed load',
      edit: before(
        '<div id="comments"',
        '^/news/\\d+',
        '<img src="/images/news-banner.png" alt="News" width="320" height="60">',
      ),
      path: '/images/news-banner.png',
      sign: /news-banner\.png/,
    },
    {
      id: 'workload-link',
      kind: 'broken link',
      edit: before('<h3>Issues', '^/users/\\d+$', '<p><a href="/workload">Workload</a></p>'),
      path: '/workload',
      sign: /\/workload/,
    },
    {
      id: 'permissions-report',
      kind: 'error page with 200',
      requests: { address: '^/roles/permissions' },
      effect: 'error-page',
      sign: /roles\/permissions/,
    },
    {
      // The field has maxlength="60", and the last length that it allows is one too many.
      id: 'longest-version-name',
      kind: 'crash on a boundary',
      requests: { ...NEW_VERSION, value: '^.{60}$' },
      effect: 'crash',
      sign: /\/versions\b/,
    },
    {
      // Redmine marks a required field with a star alone.
      id: 'category-name',
      kind: 'accepts what it forbids',
      requests: NEW_CATEGORY,
      effect: 'skip-check',
      sign: /issue_categories/,
    },
  ],
  breakages: [
    {
      id: 'new-issue',
      kind: 'server error',
      requests: { address: '^(/projects/[^/]+)?/issues$', field: 'issue[subject]' },
      effect: 'crash',
    },
    {
      id: 'new-group',
      kind: 'always refused',
      requests: { address: '^/groups$', field: 'group[name]' },
      effect: 'refuse',
    },
    {
      id: 'new-document',
      kind: 'field gone',
      requests: NEW_DOCUMENT,
      edit: { page: '/documents', find: '<p><label for="document_title">.*?</p>', put: '' },
    },
    {
      id: 'new-news',
      kind: 'field renamed',
      requests: { address: '/news$', field: 'news[title]' },
      edit: { page: '/news', find: 'name="news\\[summary\\]"', put: 'name="news[abstract]"' },
    },
    {
      id: 'new-topic',
      kind: 'dead button',
      requests: { address: '^/boards/\\d+/topics/new$', field: 'message[subject]' },
      edit: { page: '/boards/\\d+(/topics/new)?$', find: 'type="submit"', put: 'type="button"' },
    },
    { id: 'new-version', kind: 'save dropped', requests: NEW_VERSION, effect: 'drop' },
    { id: 'new-category', kind: 'save dropped', requests: NEW_CATEGORY, effect: 'drop' },
  ],
} satisfies Planting;
