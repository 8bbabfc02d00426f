import type { App, AppForm } from '../app.js';
import { distinct, logLines, mariadb, PASSWORD, reloadMariadb, visit } from '../common.js';
import { mariadbTables } from '../tables.js';

const account = { username: 'admin', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => mariadb(`select count(*) from ${from}`);
const saves = (hook: string): AppForm['stored'] => logLines('saves.log', hook);

/** What WordPress keeps among its options for itself. */
const CACHED_OPTION = /_transient_|^(cron|rewrite_rules|recently_\w+|user_count|\w+_children)$/;
/** In a serialised option: the number of its entries, and those that WordPress adds when it first reads it. */
const FILLED_IN = /^a:\d+:|i:1;a:0:\{\}s:12:"_multiwidget";i:1;|s:18:"custom_css_post_id";i:-1;/g;

export default {
  name: 'wordpress',
  stack: 'PHP',
  heldOut: false,
  startPath: '/wp-admin/',
  account,
  source: () => ({ root: '/usr/share/wordpress', folders: ['.'] }),
  async logIn(page, { url }) {
    // The login page moves the focus after a delay, which would send typed text to the wrong box.
    await page.request.post(`${url}/wp-login.php`, {
      form: { log: account.username, pwd: account.password },
      maxRedirects: 0,
    });
    await page.goto(`${url}/wp-admin/`);
    await page.waitForSelector('#adminmenu');
  },
  reset: reloadMariadb,
  handlers: distinct('handlers.log'),
  storage: {
    handlers: distinct('stored.log'),
    tables(instance) {
      const tables = mariadbTables(instance);
      tables.wp_options = tables.wp_options.filter((row) => !CACHED_OPTION.test(String(row.option_name)));
      for (const row of tables.wp_options) row.option_value = String(row.option_value).replace(FILLED_IN, '');
      return tables;
    },
    bookkeeping: /\.(post_modified(_gmt)?|(comment_)?count)$/,
  },
  forms: [
    {
      name: 'login',
      source: 'wp-login.php',
      line: 1415,
      anonymous: true,
      open: visit('/wp-login.php', '#loginform'),
      stored: mariadb("select meta_value from wp_usermeta where meta_key = 'session_tokens'"),
    },
    {
      name: 'register',
      source: 'wp-login.php',
      line: 1075,
      anonymous: true,
      open: visit('/wp-login.php?action=register', '#registerform'),
      stored: rows('wp_users'),
    },
    {
      name: 'lost password',
      source: 'wp-login.php',
      line: 832,
      anonymous: true,
      open: visit('/wp-login.php?action=lostpassword', '#lostpasswordform'),
      stored: mariadb('select user_activation_key from wp_users'),
    },
    {
      name: 'comment',
      source: 'wp-includes/comment-template.php',
      line: 2556,
      anonymous: true,
      open: visit('/?p=1', '#commentform'),
      within: '#commentform',
      stored: rows('wp_comments'),
    },
    {
      name: 'quick draft',
      source: 'wp-admin/includes/dashboard.php',
      line: 565,
      open: visit('/wp-admin/', '#quick-press'),
      within: '#quick-press',
      stored: rows("wp_posts where post_status = 'draft'"),
    },
    {
      name: 'new post in the block editor',
      source: 'wp-admin/edit-form-blocks.php',
      open: visit(
        '/wp-admin/post-new.php',
        '.editor-post-title',
        '.edit-post-welcome-guide [aria-label^="Close"]',
      ),
      stored: rows("wp_posts where post_type = 'post' and post_status <> 'auto-draft'"),
    },
    {
      name: 'quick edit',
      alters: true,
      source: 'wp-admin/includes/class-wp-posts-list-table.php',
      line: 1612,
      open: async (page, instance) => {
        await visit('/wp-admin/edit.php', '#post-1')(page, instance);
        await page.hover('#post-1');
        await page.click('#post-1 .editinline');
        await page.waitForSelector('#edit-1');
      },
      within: '#edit-1',
      stored: saves('post_updated'),
    },
    {
      name: 'new category',
      source: 'wp-admin/edit-tags.php',
      line: 429,
      open: visit('/wp-admin/edit-tags.php?taxonomy=category', '#addtag'),
      within: '#addtag',
      stored: rows('wp_terms'),
    },
    {
      name: 'edit category',
      alters: true,
      source: 'wp-admin/edit-tag-form.php',
      open: visit('/wp-admin/term.php?taxonomy=category&tag_ID=1', '#edittag'),
      stored: saves('edited_term'),
    },
    {
      name: 'upload media',
      source: 'wp-admin/media-new.php',
      open: visit('/wp-admin/media-new.php', '#file-form'),
      stored: rows("wp_posts where post_type = 'attachment'"),
    },
    {
      name: 'edit comment',
      alters: true,
      source: 'wp-admin/edit-form-comment.php',
      open: visit('/wp-admin/comment.php?action=editcomment&c=1', '#post'),
      within: '#post',
      stored: saves('edit_comment'),
    },
    {
      name: 'reply to comment',
      source: 'wp-admin/includes/template.php',
      line: 451,
      open: async (page, instance) => {
        await visit('/wp-admin/edit-comments.php', '#comment-1')(page, instance);
        await page.hover('#comment-1');
        await page.click('#comment-1 [data-action="replyto"]');
        await page.waitForSelector('#replycontent');
      },
      within: '#replyrow',
      stored: rows('wp_comments'),
    },
    {
      name: 'new menu',
      source: 'wp-admin/nav-menus.php',
      line: 951,
      open: visit('/wp-admin/nav-menus.php?action=edit&menu=0', '#update-nav-menu'),
      within: '#update-nav-menu',
      stored: rows('wp_terms'),
    },
    {
      name: 'new menu link',
      source: 'wp-admin/includes/nav-menu.php',
      open: visit(
        '/wp-admin/nav-menus.php',
        '#custom-menu-item-url',
        '#add-custom-links .accordion-section-title',
      ),
      within: '#customlinkdiv',
      stored: rows("wp_posts where post_type = 'nav_menu_item'"),
    },
    {
      name: 'new user',
      source: 'wp-admin/user-new.php',
      line: 490,
      open: visit('/wp-admin/user-new.php', '#createuser'),
      stored: rows('wp_users'),
    },
    {
      name: 'profile',
      alters: true,
      source: 'wp-admin/user-edit.php',
      open: visit('/wp-admin/profile.php', '#your-profile'),
      stored: saves('profile_update'),
    },
    {
      name: "set a user's password",
      source: 'wp-admin/user-edit.php',
      open: visit('/wp-admin/user-edit.php?user_id=2', '#pass1', '.wp-generate-pw'),
      stored: mariadb('select user_pass from wp_users'),
    },
    {
      name: 'personal data request',
      source: 'wp-admin/export-personal-data.php',
      line: 110,
      open: visit('/wp-admin/export-personal-data.php', '.wp-privacy-request-form'),
      within: '.wp-privacy-request-form',
      stored: rows("wp_posts where post_type = 'user_request'"),
    },
    {
      name: 'general settings',
      alters: true,
      source: 'wp-admin/options-general.php',
      open: visit('/wp-admin/options-general.php', '#blogname'),
      stored: saves('settings_updated'),
    },
    {
      name: 'discussion settings',
      alters: true,
      source: 'wp-admin/options-discussion.php',
      open: visit('/wp-admin/options-discussion.php', '#moderation_keys'),
      stored: saves('settings_updated'),
    },
  ],
} satisfies App;
