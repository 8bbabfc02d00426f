// Which forms may be sent, and whether they are filled. In doubt, a form is left alone.
import { dangerPhrases } from '../../analysis/clickables/danger-phrases.js';
import { topicInfo } from '../../analysis/topics/catalog.js';
import { isTyped } from '../../analysis/values/groups.js';
import { attributeText, type Field } from '../../page/form.js';
import { isIncidental } from '../../runtime/choose-form.js';
import type { LiveField } from '../../runtime/live-field.js';
import type { ReadForm } from '../../runtime/read-forms.js';
import { type Concept, conceptsIn, saysAlter, saysCreate, termsIn } from '../action-words.js';
import { commandsIn, namesRecord } from '../address.js';
import type { ScreenForm } from '../screen.js';
import { permitted, type Ruling, unlessDangerous } from './control-policy.js';
import { CHANGES_RECORD, LOGS_OUT, type Rules, TOUCHES_ACCESS } from './request-policy.js';

export interface Surroundings {
  url: string;
  /** The heading of its dialog or page. */
  heading: string;
  /** The caption of the control that brought it up. */
  opener: string;
  /** The session may be somebody's. */
  isSignedIn: boolean;
  /** A click may have changed what the form holds. */
  isTouched: boolean;
  /** What the names of this crawl's records end in. */
  tag: string;
}

export interface ShownField {
  field: Field;
  live: LiveField;
  topic: string;
  text: string;
}

/** An empty field of such a name takes a remark on a record, and does not change it. */
const REMARK = /comment|reply|message|\bnotes?\b|review|answer/i;
const MAX_NAME_LENGTH = 120;
/** A name, a password, and a code or a tenant. */
const MAX_LOGIN_FIELDS = 3;
/** A form that asks for a role and little else is there to give that role. */
const MAX_RIGHTS_FIELDS = 2;
/** As in "Update profile" and "Save changes". */
const SAVES_CHANGES = /\b(?:update|changes)\b/i;
const PRESENT_PASSWORD = /current|old|existing/i;
const IDENTITY_TOPICS = ['username', 'email', 'username-or-email'];

export function shownFields({ form, fields, answer, shown }: ReadForm): ShownField[] {
  return shown
    .filter((index) => !form.fields[index].disabled)
    .map((index) => {
      const [field, live] = [form.fields[index], fields[index]];
      return {
        field,
        live,
        topic: answer.fields[index].topic,
        text: isTyped(field) ? String(live.value) : '',
      };
    });
}

function typedAmong(fields: ShownField[]): ShownField[] {
  return fields.filter(({ field }) => isTyped(field));
}

/** What names a field among a form's overrides. */
export function keyOf(field: Field): string {
  return attributeText(field, 'name') || field.attributes.id || field.label;
}

export function isPassword({ field, topic }: Pick<ShownField, 'field' | 'topic'>): boolean {
  return field.type === 'password' || topic.startsWith('password');
}

/** It asks for an account's name or password, and for little else. */
export function isLoginForm({ read, caption }: ScreenForm, url: string): boolean {
  const typed = typedAmong(shownFields(read));
  const passwords = typed.filter(isPassword).length;
  const said = conceptsIn(caption);
  if (
    passwords > 1 ||
    typed.length > MAX_LOGIN_FIELDS ||
    typed.length === 0 ||
    said.includes('signUp') ||
    said.includes('create')
  )
    return false;
  const saysLogin = [...said, ...commandsIn(url).flatMap(conceptsIn)].includes('login');
  if (passwords === 1)
    return read.answer.kind === 'login' || said.includes('login') || (saysLogin && !read.isInMargin);
  return (
    saysLogin &&
    read.answer.kind !== 'recovery' &&
    typed.length === 1 &&
    IDENTITY_TOPICS.includes(typed[0].topic)
  );
}

/** The text field that holds the name that this crawl gave to the form's record. */
export function ownField(read: ReadForm, tag: string): ShownField | undefined {
  return shownFields(read).find(({ text, live, topic }) => {
    // A long text may merely quote one of its records.
    const isName =
      (live.control === 'rich-text' || !live.widget) &&
      text.length <= MAX_NAME_LENGTH &&
      !text.trim().includes('\n');
    return isName && !topic.startsWith('search') && text.toLowerCase().includes(tag);
  });
}

export function rulingOnForm(form: ScreenForm, around: Surroundings, rules: Rules): Ruling {
  const { read, caption, danger } = form;
  const facts = factsOf(form, around);
  const { fields, button, mayCreate } = facts;
  const { kind } = read.answer;
  // A new role has a box for the right to delete. What the form really sends is checked when it does.
  const marked =
    danger?.kind === 'leaves' || (facts.isNewPage && facts.hasCreateButton) ? undefined : danger?.kind;
  const harm = marked ?? dangerPhrases().inText(caption);
  if (harm === 'logout') return LOGS_OUT;
  if (!harm && isSearch(read, facts)) return permitted('search', rules);
  if (!harm && !around.isSignedIn && isSignUp(read, facts)) return permitted('sign-up', rules);
  if (touchesAccess(read, facts, around, rules)) return TOUCHES_ACCESS;

  if (harm === 'destructive' || kind === 'confirm-deletion')
    return unlessDangerous(`may destroy data${danger ? `: it ${danger.reason}` : ''}`, rules);
  if (facts.alters) return unlessDangerous(CHANGES_RECORD, rules);
  if (ownField(read, around.tag) && !facts.hasCreateButton) return permitted('edit', rules);

  // Words in its first field are likely the name of a record that exists.
  const holdsName = /\p{L}/u.test(typedAmong(fields)[0]?.text ?? '');
  if (mayCreate && (!holdsName || facts.hasCreateButton || facts.isSurelyNew))
    return permitted(facts.isNewPage && !namesRecord(around.url) ? 'create' : 'add', rules);
  if (!mayCreate && isBlankRecord(read, facts, around)) return permitted('add', rules);
  if (rules.allowDangerous) return permitted('dangerous', rules);

  return !around.isTouched && button[0] === 'save' && comesBackAsItIs(read)
    ? permitted('keep', rules)
    : unlessDangerous('is not known to create, search or log in', rules);
}

/**
 * Whether sending its fields unchanged is likely to store what was there. An editor writes its text anew, line ends
 * change, and a box without a tick is not sent at all. Lists alone may hold a command, such as the next status.
 */
function comesBackAsItIs(read: ReadForm): boolean {
  // Those in a closed tab are sent too.
  const fields = shownFields({ ...read, shown: [...read.fields.keys()] });
  const isRewritten = (each: ShownField): boolean =>
    each.live.control === 'rich-text' ||
    each.field.type === 'checkbox' ||
    each.text.includes('\n') ||
    isPassword(each);
  return !fields.some(isRewritten) && fields.some(({ field }) => field.type !== 'select');
}

interface Facts {
  fields: ShownField[];
  /** The concepts of its button, of the addresses of its page and its action, and of the titles above it. */
  button: Concept[];
  address: Concept[];
  title: Concept[];
  /** All three together. */
  said: Concept[];
  hasCreateButton: boolean;
  /** Its page is there to create something. */
  isNewPage: boolean;
  /** Its address ends in a bare "new" and names no record, and its heading agrees. A name in it is only a suggestion. */
  isSurelyNew: boolean;
  /** Its page, its button or a title says that it creates. */
  mayCreate: boolean;
  /** Its button, an address or a title says that it acts on what exists. */
  alters: boolean;
}

function factsOf({ read, caption }: ScreenForm, { url, heading, opener }: Surroundings): Facts {
  const fields = shownFields(read);
  const ownsPage = !read.isInMargin && (read.dialog === undefined || opener === '');
  const onPage = ownsPage ? commandsIn(url) : [];
  const titles = [fields[0]?.field.section ?? '', ...(read.isInMargin ? [] : [heading, opener])];
  const button = conceptsIn(caption);
  const commands = [
    ...onPage,
    ...read.actions
      .slice(0, 1)
      .filter((action) => action.startsWith('http'))
      .flatMap(commandsIn),
  ];
  const [address, title] = [commands.flatMap(conceptsIn), titles.flatMap(conceptsIn)];
  const namesCreation = (text: string): boolean => saysCreate(text, { isCaption: false });
  // A record may be called `new-checkout`.
  const isNewPage = onPage.some(
    (command) => command === '+' || (namesCreation(command) && !/^new-/i.test(command)),
  );
  // A logo that is uploaded among settings takes another's place, and so does a copy from one choice to another.
  const isSetting = [...onPage, heading].flatMap(conceptsIn).includes('settings');
  const hasCreateButton = saysCreate(caption, {
    isCaption: fields.some(({ field }) => isTyped(field) || (field.type === 'file' && !isSetting)),
  });
  const isEditing = button[0] === 'edit' || SAVES_CHANGES.test(caption);
  return {
    fields,
    button,
    address,
    title,
    said: [...button, ...address, ...title],
    hasCreateButton,
    alters: [caption, ...commands, titles.find((text) => conceptsIn(text).length > 0) ?? ''].some(saysAlter),
    isNewPage,
    isSurelyNew:
      termsIn(onPage.at(-1) ?? '').join() === 'create' &&
      namesCreation(heading) &&
      !namesRecord(url) &&
      ![...address, ...title].includes('edit'),
    mayCreate: hasCreateButton || (!isEditing && (isNewPage || titles.some(namesCreation))),
  };
}

function isSearch(read: ReadForm, { fields, button }: Facts): boolean {
  const isAsking = read.answer.kind === 'search' || (isIncidental(read) && read.answer.kind !== 'newsletter');
  const isPosted = read.form.attributes.method?.toLowerCase() === 'post';
  const hasBox = fields.some(({ topic }) => topic === 'search');
  if (button[0] === 'search') return !fields.some(isPassword);
  return (
    isAsking &&
    !button.includes('create') &&
    (button.length === 0 ? hasBox : !isPosted && read.actions.length > 0)
  );
}

/** It asks who the user is, and has two of the three signs of a sign-up. */
function isSignUp({ answer }: ReadForm, { fields, said }: Facts): boolean {
  const asksWho = fields.some(({ topic, text }) => IDENTITY_TOPICS.includes(topic) && text === '');
  const signs = [answer.kind === 'registration', said.includes('signUp'), fields.some(isPassword)];
  return asksWho && signs.filter(Boolean).length >= 2;
}

/** Whether it may change how the account logs in, or what that may do. A form that makes another user does not. */
function touchesAccess(
  read: ReadForm,
  facts: Facts,
  { isSignedIn, heading, tag }: Surroundings,
  { secrets }: Rules,
): boolean {
  const { fields, button, address, title, said, mayCreate } = facts;
  const { kind } = read.answer;
  const makesPerson = mayCreate && (said.includes('person') || said.includes('signUp'));
  const namesAccount =
    read.fields.some(({ value }) => secrets.isUsername(String(value))) || secrets.namesUser(heading);
  const asksPresent = fields.some(
    (each) =>
      isPassword(each) && PRESENT_PASSWORD.test(`${each.field.label} ${attributeText(each.field, 'name')}`),
  );
  if (asksPresent || [...button, ...address].includes('access')) return true;
  if (makesPerson || (ownField(read, tag) && !namesAccount)) return false;
  if (kind === 'change-password' || title.includes('access') || fields.some(isPassword)) return true;
  const typed = typedAmong(fields);
  const isOnlyIdentity =
    typed.length > 0 &&
    typed.every(
      ({ topic }) => topicInfo(topic)?.group === 'Account' && (isSignedIn || topic !== 'one-time-code'),
    );
  if (isOnlyIdentity && (!said.includes('contribute') || said.includes('account'))) return true;
  const asked = fields.flatMap(({ field }) => conceptsIn(`${field.label} ${attributeText(field, 'name')}`));
  if (
    !mayCreate &&
    (asked.includes('access') || (asked.includes('rights') && fields.length <= MAX_RIGHTS_FIELDS))
  )
    return true;
  // A new role is nobody's yet. One that is only chosen may be given to the account, or taken from it.
  if (said.includes('rights') && (!mayCreate || typed.length === 0)) return true;
  return !mayCreate && (namesAccount || said.includes('account'));
}

/** Its choice is not the one that a new form would start with. */
function isChosen({ field: { options, type }, live }: ShownField): boolean {
  const first = options[0]?.value;
  return type === 'select' ? live.value !== '' && live.value !== first : live.value === true;
}

/** It was found empty, and nothing says that it shows a record or settings that merely are. */
function isBlankRecord(
  { answer }: ReadForm,
  { fields, said }: Facts,
  { url, heading, tag }: Surroundings,
): boolean {
  const typed = typedAmong(fields);
  const isEmpty = fields.every((each) => each.text === '' && !isChosen(each));
  const takesText = typed.length > 0 || fields.some(({ field }) => field.type === 'file');
  const isRemark = typed.some(
    ({ field }) => field.tag === 'textarea' && REMARK.test(attributeText(field, 'name')),
  );
  if (said.includes('edit') || said.includes('settings') || ['edit', 'settings'].includes(answer.kind))
    return false;
  if (isRemark && typed.every(({ text }) => text === '')) return true;
  return isEmpty && takesText && (!namesRecord(url) || heading.toLowerCase().includes(tag));
}
