// The user model, forms and views that come with Django and django-allauth.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { ruleOf } from '../conventions/definitions.js';
import { lastName } from '../python/expressions.js';
import { USER_NAME } from '../python/field-rules.js';
import type { PyValue, Resolver } from '../python/resolver.js';

type Row = [control: string, label: string, isRequired?: boolean, maxLength?: number, autocomplete?: string];

const newPassword = (label: string): Row => ['password', label, true, undefined, 'new-password'];
const currentPassword = (label: string): Row => ['password', label, true, undefined, 'current-password'];
const USERNAME: Row = ['text', 'Username', true, 150, 'username'];
const EMAIL: Row = ['email', 'Email', true, 254, 'email'];
const PASSWORDS = { password1: newPassword('Password'), password2: newPassword('Password confirmation') };
const NEW_PASSWORDS = {
  new_password1: newPassword('New password'),
  new_password2: newPassword('New password confirmation'),
};

const PASSWORD_HOLDER: Record<string, Row> = {
  password: ['text', 'Password', true, 128],
  last_login: ['datetime-local', 'Last login'],
};
const PERMISSIONS: Record<string, Row> = {
  is_superuser: ['checkbox', 'Superuser status'],
  groups: ['select', 'Groups'],
  user_permissions: ['select', 'User permissions'],
};
const USER: Record<string, Row> = {
  ...PASSWORD_HOLDER,
  ...PERMISSIONS,
  username: USERNAME,
  first_name: ['text', 'First name', false, 150],
  last_name: ['text', 'Last name', false, 150],
  email: ['email', 'Email address', false, 254],
  is_staff: ['checkbox', 'Staff status'],
  is_active: ['checkbox', 'Active'],
  date_joined: ['datetime-local', 'Date joined', true],
};
const MODELS = new Map<string, Record<string, Row>>([
  ['User', USER],
  ['AbstractUser', USER],
  ['AbstractBaseUser', PASSWORD_HOLDER],
  ['PermissionsMixin', PERMISSIONS],
  ['Group', { name: ['text', 'Name', true, 150], permissions: ['select', 'Permissions'] }],
]);

const FORMS = new Map<string, Record<string, Row>>([
  ['AuthenticationForm', { username: USERNAME, password: currentPassword('Password') }],
  ['UserCreationForm', PASSWORDS],
  ['BaseUserCreationForm', PASSWORDS],
  ['UserChangeForm', { password: ['hidden', 'Password'] }],
  ['AdminPasswordChangeForm', PASSWORDS],
  ['PasswordResetForm', { email: EMAIL }],
  ['SetPasswordForm', NEW_PASSWORDS],
  ['PasswordChangeForm', { old_password: currentPassword('Old password'), ...NEW_PASSWORDS }],
  ['allauth.ResetPasswordForm', { email: EMAIL }],
  ['allauth.AddEmailForm', { email: EMAIL }],
  ['allauth.ResetPasswordKeyForm', PASSWORDS],
  ['allauth.SetPasswordForm', PASSWORDS],
  ['allauth.ChangePasswordForm', { oldpassword: currentPassword('Current Password'), ...PASSWORDS }],
]);
const CONFIGURED_FORMS = new Map([
  ['allauth.LoginForm', allauthLogin],
  ['allauth.SignupForm', allauthSignup],
]);

export interface BuiltInView {
  name: string;
  path: string;
  template: string;
  form: string;
  needsLogin: boolean;
}

function views(
  ...rows: [name: string, path: string, template: string, form: string, needsLogin?: boolean][]
): BuiltInView[] {
  return rows.map(([name, path, template, form, needsLogin = false]) => ({
    name,
    path,
    template: `${template}.html`,
    form,
    needsLogin,
  }));
}

export const AUTH_VIEWS = views(
  ['LoginView', 'login/', 'registration/login', 'AuthenticationForm'],
  ['PasswordChangeView', 'password_change/', 'registration/password_change_form', 'PasswordChangeForm', true],
  ['PasswordResetView', 'password_reset/', 'registration/password_reset_form', 'PasswordResetForm'],
  [
    'PasswordResetConfirmView',
    'reset/<uidb64>/<token>/',
    'registration/password_reset_confirm',
    'SetPasswordForm',
  ],
);
export const ALLAUTH_VIEWS = views(
  ['LoginView', 'login/', 'account/login', 'allauth.LoginForm'],
  ['SignupView', 'signup/', 'account/signup', 'allauth.SignupForm'],
  ['EmailView', 'email/', 'account/email', 'allauth.AddEmailForm', true],
  ['PasswordChangeView', 'password/change/', 'account/password_change', 'allauth.ChangePasswordForm', true],
  ['PasswordSetView', 'password/set/', 'account/password_set', 'allauth.SetPasswordForm', true],
  ['PasswordResetView', 'password/reset/', 'account/password_reset', 'allauth.ResetPasswordForm'],
  [
    'PasswordResetFromKeyView',
    'password/reset/key/<uidb36>-<key>/',
    'account/password_reset_from_key',
    'allauth.ResetPasswordKeyForm',
  ],
);

/** By the path of its class, or of its function: `PasswordResetView` or `password_reset`. */
export function builtInView({ text }: Pick<PyValue, 'text'>): BuiltInView | undefined {
  const isFunction = /^(?:allauth\.account|django\.contrib\.auth)\.views\.[a-z_]+$/.test(text);
  const wanted = lastName({ text }).replaceAll('_', '').toLowerCase() + (isFunction ? 'view' : '');
  return (text.startsWith('allauth.') ? ALLAUTH_VIEWS : AUTH_VIEWS).find(
    ({ name }) => name.toLowerCase() === wanted,
  );
}

export function builtInModel(model: PyValue): FieldDefinition[] {
  return fieldsOf(MODELS.get(lastName(model)) ?? {});
}

/** The fields that a form declares. Those that it takes from the user model are not among them. */
export async function builtInForm(resolver: Resolver, text: string): Promise<FieldDefinition[] | undefined> {
  const name = (text.startsWith('allauth.') ? 'allauth.' : '') + lastName({ text });
  const rows = FORMS.get(name) ?? (await CONFIGURED_FORMS.get(name)?.(resolver));
  return rows && fieldsOf(rows);
}

/** The texts in one of allauth's settings, with `True`, `False` and `None` as written. */
async function accountSetting(resolver: Resolver, name: string): Promise<string[]> {
  const values = await resolver.list(await resolver.setting(`ACCOUNT_${name}`));
  return values.filter(({ kind }) => kind === 'string' || kind === 'name').map(({ text }) => text);
}

async function allauthLogin(resolver: Resolver): Promise<Record<string, Row>> {
  const [methods, older, remembers] = await Promise.all(
    ['LOGIN_METHODS', 'AUTHENTICATION_METHOD', 'SESSION_REMEMBER'].map((name) =>
      accountSetting(resolver, name),
    ),
  );
  return {
    login: (methods.join() || older.join()) === 'email' ? EMAIL : ['text', 'Login', true],
    password: currentPassword('Password'),
    ...(!/True|False/.test(remembers.join()) && { remember: ['checkbox', 'Remember Me'] }),
  };
}

/** `SIGNUP_FIELDS` lists the fields, with a `*` after a required one. Before that, each had a setting of its own. */
async function allauthSignup(resolver: Resolver): Promise<Record<string, Row>> {
  const says = async (name: string, flag: string): Promise<boolean> =>
    (await accountSetting(resolver, name))[0] === flag;
  const listed = (await accountSetting(resolver, 'SIGNUP_FIELDS')).map((name) => name.replace('*', ''));
  const byFlags: Record<string, boolean> = {
    username: !(await says('USERNAME_REQUIRED', 'False')),
    email2: await says('SIGNUP_EMAIL_ENTER_TWICE', 'True'),
    password2: !(await says('SIGNUP_PASSWORD_ENTER_TWICE', 'False')),
  };
  const all: Record<string, Row> = {
    username: USERNAME,
    email: EMAIL,
    email2: ['email', 'Email (again)', true],
    ...PASSWORDS,
  };
  const isShown = (name: string): boolean =>
    listed.length > 0 ? listed.includes(name) : (byFlags[name] ?? true);
  return Object.fromEntries(Object.entries(all).filter(([name]) => isShown(name)));
}

function fieldsOf(rows: Record<string, Row>): FieldDefinition[] {
  const source = { file: '', start: 0, end: 0 };
  return Object.entries(rows).map(([name, [control, label, isRequired, maxLength, autocomplete]]) => ({
    name,
    source,
    control,
    label,
    attributes: { ...(autocomplete && { autocomplete }), ...(control === 'select' && { multiple: '' }) },
    rules: [
      ...ruleOf('required', isRequired ? '' : undefined, source),
      ...ruleOf('maxlength', maxLength?.toString(), source),
      ...ruleOf('pattern', name === 'username' ? USER_NAME : undefined, source),
    ],
  }));
}
