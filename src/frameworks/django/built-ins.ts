// The user model, forms and views that come with Django and django-allauth.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { lastName } from '../python/expressions.js';
import { ruleOf, USER_NAME } from '../python/field-rules.js';
import type { Value } from '../python/resolver.js';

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
  [
    'allauth.LoginForm',
    {
      login: ['text', 'Login', true],
      password: currentPassword('Password'),
      remember: ['checkbox', 'Remember Me'],
    },
  ],
  ['allauth.SignupForm', { username: USERNAME, email: EMAIL, ...PASSWORDS }],
  ['allauth.ResetPasswordForm', { email: EMAIL }],
  ['allauth.AddEmailForm', { email: EMAIL }],
  ['allauth.ResetPasswordKeyForm', PASSWORDS],
  ['allauth.SetPasswordForm', PASSWORDS],
  ['allauth.ChangePasswordForm', { oldpassword: currentPassword('Current Password'), ...PASSWORDS }],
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
export function builtInView({ text }: Pick<Value, 'text'>): BuiltInView | undefined {
  const isFunction = /^(?:allauth\.account|django\.contrib\.auth)\.views\.[a-z_]+$/.test(text);
  const wanted = lastName({ text }).replaceAll('_', '').toLowerCase() + (isFunction ? 'view' : '');
  return (text.startsWith('allauth.') ? ALLAUTH_VIEWS : AUTH_VIEWS).find(
    ({ name }) => name.toLowerCase() === wanted,
  );
}

export function builtInModel(model: Value): FieldDefinition[] {
  return fieldsOf(MODELS.get(lastName(model)) ?? {});
}

/** The fields that a form declares. Those that it takes from the user model are not among them. */
export function builtInForm(text: string): FieldDefinition[] | undefined {
  const rows = FORMS.get((text.startsWith('allauth.') ? 'allauth.' : '') + lastName({ text }));
  return rows && fieldsOf(rows);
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
