import { join } from 'node:path';
import type { App, AppForm } from '../app.js';
import { distinct, installFolder, logLines, PASSWORD, sqlite, visit } from '../common.js';
import { sqliteTables } from '../tables.js';

const account = { username: 'qa@example.com', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => sqlite(`select count(*) from ${from}`);

/** Oscar redirects after a save, and shows the form again after a refusal. */
const saves = (view: string): AppForm['stored'] => logLines('handlers.log', `POST ${view} 302`);

const POSTED = 'form[method="post"]';

export default {
  name: 'oscar',
  stack: 'Django',
  heldOut: false,
  startPath: '/',
  account,
  source: () => ({ root: join(installFolder('oscar'), 'packages', 'oscar'), folders: ['.'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/accounts/login/`);
    await page.fill('#id_login-username', account.username);
    await page.fill('#id_login-password', account.password);
    await page.click('[name="login_submit"]');
    await page.waitForURL('**/dashboard/');
  },
  reset: sqlite('.restore seed.db'),
  handlers: distinct('handlers.log', /^\S+ \S+/gm),
  storage: {
    handlers: distinct('stored.log'),
    tables: sqliteTables,
    bookkeeping:
      /\.(last_login|date_updated|numchild|rating|num_(allocated|applications|orders)|total_discount)$/,
  },
  forms: [
    {
      name: 'login',
      source: 'templates/oscar/customer/login_registration.html',
      line: 25,
      anonymous: true,
      open: visit('/accounts/login/', '#login_form'),
      within: '#login_form',
      stored: sqlite('select last_login from auth_user where id = 1'),
    },
    {
      name: 'register',
      source: 'templates/oscar/customer/login_registration.html',
      line: 34,
      anonymous: true,
      open: visit('/accounts/login/', '#register_form'),
      within: '#register_form',
      stored: rows('auth_user'),
    },
    {
      name: 'change password',
      alters: true,
      source: 'templates/oscar/customer/profile/change_password_form.html',
      open: visit('/accounts/change-password/', POSTED),
      stored: sqlite('select password from auth_user'),
    },
    {
      name: 'edit profile',
      alters: true,
      source: 'templates/oscar/customer/profile/profile_form.html',
      open: visit('/accounts/profile/edit/', POSTED),
      stored: saves('customer:profile-update'),
    },
    {
      name: 'new address',
      source: 'templates/oscar/customer/address/address_form.html',
      open: visit('/accounts/addresses/add/', POSTED),
      stored: rows('address_useraddress'),
    },
    {
      name: 'new wish list',
      source: 'templates/oscar/customer/wishlists/wishlists_form.html',
      open: visit('/accounts/wishlists/create/', POSTED),
      stored: rows('wishlists_wishlist'),
    },
    {
      name: 'review',
      source: 'templates/oscar/catalogue/reviews/review_form.html',
      anonymous: true,
      open: visit('/catalogue/night-train_1/reviews/add/', '#add_review_form'),
      within: '#add_review_form',
      stored: rows('reviews_productreview'),
    },
    {
      name: 'shipping address',
      source: 'templates/oscar/checkout/shipping_address.html',
      line: 70,
      open: async (page, instance) => {
        await visit(
          '/catalogue/night-train_1/',
          '.alert-success',
          '#add_to_basket_form button',
        )(page, instance);
        await visit('/checkout/shipping-address/', '#new_shipping_address')(page, instance);
      },
      stored: saves('checkout:shipping-address'),
    },
    {
      name: 'new product',
      source: 'templates/oscar/dashboard/catalogue/product_update.html',
      open: visit('/dashboard/catalogue/products/create/book/', POSTED),
      stored: rows('catalogue_product'),
    },
    {
      name: 'new product type',
      source: 'templates/oscar/dashboard/catalogue/product_class_form.html',
      open: visit('/dashboard/catalogue/product-type/create/', POSTED),
      stored: rows('catalogue_productclass'),
    },
    {
      name: 'new category',
      source: 'templates/oscar/dashboard/catalogue/category_form.html',
      open: visit('/dashboard/catalogue/categories/create/', POSTED),
      stored: rows('catalogue_category'),
    },
    {
      name: 'new option group',
      source: 'templates/oscar/dashboard/catalogue/attribute_option_group_form.html',
      open: visit('/dashboard/catalogue/attribute-option-group/create/', POSTED),
      stored: rows('catalogue_attributeoptiongroup'),
    },
    {
      name: 'new range',
      source: 'templates/oscar/dashboard/ranges/range_form.html',
      open: visit('/dashboard/ranges/create/', POSTED),
      stored: rows('offer_range'),
    },
    {
      name: 'new offer wizard',
      source: 'templates/oscar/dashboard/offers/step_form.html',
      open: visit('/dashboard/offers/new/metadata/', POSTED),
      stored: rows('offer_conditionaloffer'),
    },
    {
      name: 'new voucher',
      source: 'templates/oscar/dashboard/vouchers/voucher_form.html',
      open: visit('/dashboard/vouchers/create/', POSTED),
      stored: rows('voucher_voucher'),
    },
    {
      name: 'new voucher set',
      source: 'templates/oscar/dashboard/vouchers/voucher_set_form.html',
      open: visit('/dashboard/vouchers/sets/create/', POSTED),
      stored: rows('voucher_voucherset'),
    },
    {
      name: 'partner address',
      alters: true,
      source: 'templates/oscar/dashboard/partners/partner_manage.html',
      open: visit('/dashboard/partners/1/', POSTED),
      stored: rows('partner_partneraddress'),
    },
    {
      name: 'new partner user',
      source: 'templates/oscar/dashboard/partners/partner_user_form.html',
      open: visit('/dashboard/partners/1/users/add/', POSTED),
      stored: rows('auth_user'),
    },
    {
      name: 'new page',
      source: 'templates/oscar/dashboard/pages/update.html',
      open: visit('/dashboard/pages/create/', POSTED),
      stored: rows('django_flatpage'),
    },
    {
      name: 'new shipping method',
      source: 'templates/oscar/dashboard/shipping/weight_based_form.html',
      open: visit('/dashboard/shipping/weight-based/create/', POSTED),
      stored: rows('shipping_weightbased'),
    },
  ],
} satisfies App;
