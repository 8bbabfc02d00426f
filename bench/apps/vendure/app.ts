import { join } from 'node:path';
import type { App, AppForm } from '../app.js';
import {
  distinct,
  installFolder,
  logLines,
  mariadb,
  PASSWORD,
  postLogin,
  reloadMariadb,
  visit,
} from '../common.js';
import { mariadbTables } from '../tables.js';

const account = { username: 'superadmin', password: PASSWORD };

const rows = (from: string): AppForm['stored'] => mariadb(`select count(*) from ${from}`);

const LOGIN =
  'mutation ($username: String!, $password: String!) { login(username: $username, password: $password) { __typename } }';
const FORM = 'vdr-page-detail-layout input, form.form input';
const DIALOG = '.modal-dialog';
const STORING_MUTATION = /^Mutation\.(?!log(in|out)|delete|remove|reindex|run|flush|cancelJob)\w+(?= ok$)/gm;

export default {
  name: 'vendure',
  stack: 'Angular',
  heldOut: false,
  startPath: '/admin/',
  account,
  source: () => ({ root: join(installFolder('vendure'), 'source'), folders: ['src'] }),
  logIn: (page, { url }) => postLogin(page, `${url}/admin-api`, { query: LOGIN, variables: account }),
  reset: reloadMariadb,
  handlers: distinct('handlers.log', /^\S+/gm),
  storage: {
    handlers: distinct('handlers.log', STORING_MUTATION),
    tables: mariadbTables,
    bookkeeping: /\.(updatedAt|lastLogin)$|^(session|search_index_item|settings_store_entry)\./,
  },
  forms: [
    {
      name: 'login',
      source: 'src/lib/login/src/components/login/login.component.html',
      anonymous: true,
      open: visit('/admin/login', '#login_username'),
      stored: rows('session where userId is not null'),
    },
    {
      name: 'profile',
      alters: true,
      source: 'src/lib/settings/src/components/profile/profile.component.html',
      open: visit('/admin/settings/profile', FORM),
      stored: logLines('handlers.log', 'Mutation.updateActiveAdministrator ok'),
    },
    {
      name: 'new product',
      source: 'src/lib/catalog/src/components/product-detail/product-detail.component.html',
      open: visit('/admin/catalog/products/create', FORM),
      stored: rows('product'),
    },
    {
      name: 'new collection',
      source: 'src/lib/catalog/src/components/collection-detail/collection-detail.component.html',
      open: visit('/admin/catalog/collections/create', FORM),
      stored: rows('collection'),
    },
    {
      name: 'new facet',
      source: 'src/lib/catalog/src/components/facet-detail/facet-detail.component.html',
      open: visit('/admin/catalog/facets/create', FORM),
      stored: rows('facet'),
    },
    {
      name: 'new facet value dialog',
      source:
        'src/lib/catalog/src/components/create-facet-value-dialog/create-facet-value-dialog.component.html',
      open: visit('/admin/catalog/facets/1', DIALOG, 'button:has-text("Add facet value")'),
      within: DIALOG,
      stored: rows('facet_value'),
    },
    {
      name: 'new customer',
      source: 'src/lib/customer/src/components/customer-detail/customer-detail.component.html',
      open: visit('/admin/customer/customers/create', FORM),
      stored: rows('customer'),
    },
    {
      name: 'customer note',
      source: 'src/lib/customer/src/components/customer-history/customer-history.component.html',
      open: visit('/admin/customer/customers/1', 'vdr-customer-history textarea'),
      within: 'vdr-customer-history',
      stored: rows("history_entry where type = 'CUSTOMER_NOTE'"),
    },
    {
      name: 'new customer group',
      source: 'src/lib/customer/src/components/customer-group-detail/customer-group-detail.component.html',
      open: visit('/admin/customer/groups/create', FORM),
      stored: rows('customer_group'),
    },
    {
      name: 'new promotion',
      source: 'src/lib/marketing/src/components/promotion-detail/promotion-detail.component.html',
      open: visit('/admin/marketing/promotions/create', FORM),
      stored: rows('promotion'),
    },
    {
      name: 'new administrator',
      source: 'src/lib/settings/src/components/admin-detail/admin-detail.component.html',
      open: visit('/admin/settings/administrators/create', FORM),
      stored: rows('administrator'),
    },
    {
      name: 'new role',
      source: 'src/lib/settings/src/components/role-detail/role-detail.component.html',
      open: visit('/admin/settings/roles/create', FORM),
      stored: rows('role'),
    },
    {
      name: 'new channel',
      source: 'src/lib/settings/src/components/channel-detail/channel-detail.component.html',
      open: visit('/admin/settings/channels/create', FORM),
      stored: rows('channel'),
    },
    {
      name: 'new country',
      source: 'src/lib/settings/src/components/country-detail/country-detail.component.html',
      open: visit('/admin/settings/countries/create', FORM),
      stored: rows('region'),
    },
    {
      name: 'new zone',
      source: 'src/lib/settings/src/components/zone-detail/zone-detail.component.html',
      open: visit('/admin/settings/zones/create', FORM),
      stored: rows('zone'),
    },
    {
      name: 'new tax rate',
      source: 'src/lib/settings/src/components/tax-rate-detail/tax-rate-detail.component.html',
      open: visit('/admin/settings/tax-rates/create', FORM),
      stored: rows('tax_rate'),
    },
    {
      name: 'new shipping method',
      source: 'src/lib/settings/src/components/shipping-method-detail/shipping-method-detail.component.html',
      open: visit('/admin/settings/shipping-methods/create', FORM),
      stored: rows('shipping_method'),
    },
    {
      name: 'new payment method',
      source: 'src/lib/settings/src/components/payment-method-detail/payment-method-detail.component.html',
      open: visit('/admin/settings/payment-methods/create', FORM),
      stored: rows('payment_method'),
    },
    {
      name: 'new stock location',
      source: 'src/lib/settings/src/components/stock-location-detail/stock-location-detail.component.html',
      open: visit('/admin/settings/stock-locations/create', FORM),
      stored: rows('stock_location'),
    },
    {
      name: 'global settings',
      alters: true,
      source: 'src/lib/settings/src/components/global-settings/global-settings.component.html',
      open: visit('/admin/settings/global-settings', FORM),
      stored: logLines('handlers.log', 'Mutation.updateGlobalSettings ok'),
    },
  ],
} satisfies App;
