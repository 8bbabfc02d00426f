// Fields whose markup suggests one topic while their words say another. Public pages have too few to learn from.
import { identifier, list, times, type FieldMaker } from './field-maker.js';
import type { MadeUpForm } from './labelled-form.js';
import { render, type ExampleField } from './render-example.js';

const FORMS_OF_EACH = 60;
const FIELDS_PER_HEAD = 25;

/** Topics whose phrase decides when it ends a name, and topics whose phrase often just begins one. */
const HEADS =
  list(`url path port hostname ip-address duration number description password email api-key version
  regex percent amount date color phone postal-code`);
const QUALIFIERS = list('thing thing thing password email username search message phone file');
/** All of these are asked for in a short box for digits. */
const SHORT_NUMBERS = list(
  'postal-code postal-code one-time-code number port year house-number phone-extension',
);
const CHOICES = list('other other other country state language currency gender time-zone');
const BAITS = list('username email url full-name last-name phone organization');

export function misleadingForms(maker: FieldMaker): MadeUpForm[] {
  const { random } = maker;
  const qualifier = (): string =>
    random.next() < 0.3
      ? maker.unknown().label || 'new'
      : maker.phrase(random.pick(QUALIFIERS)).split(' ')[0];
  const loneFields = [
    ...HEADS.flatMap((topic) => times(FIELDS_PER_HEAD, () => maker.qualified(topic, qualifier()))),
    ...times(6 * FIELDS_PER_HEAD, () => maker.qualified('other', qualifier(), 'aspect')),
    // A text box cannot take a file, only its path, nor a picture, only its address.
    ...times(FIELDS_PER_HEAD, () => maker.qualified('path', qualifier(), 'file')),
    ...times(2 * FIELDS_PER_HEAD, () => maker.qualified('url', qualifier(), 'picture')),
    // A text box that filters a list is its search box.
    ...times(FIELDS_PER_HEAD, () => {
      const name = identifier(`${qualifier()} filter`);
      return { topic: 'search', type: 'text', name, label: '', placeholder: random.pick(['', 'Filter']) };
    }),
  ];
  return [
    ...loneFields.map((field) => ({ ...render([field], {}), isolated: true })),
    ...[
      shortNumber,
      maskedAccount,
      unknownBox,
      unknownBox,
      trap,
      drawnChoice,
      splitCode,
      unmaskedPassword,
    ].flatMap((make) => times(FORMS_OF_EACH, () => make(maker))),
  ];
}

function shortNumber(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const topic = random.pick(SHORT_NUMBERS);
  const field =
    random.next() < 0.5 ? maker.fromPhrase(topic, 0.2) : maker.qualified(topic, maker.phrase('thing'));
  const attributes = [`maxlength=${random.pick([5, 6, 6])}`, 'inputmode=numeric', 'autocomplete=off'];
  const some = attributes.filter(() => random.next() < 0.8).join(' ');
  const submit = random.pick(['Check', 'Continue', 'OK', 'Go']);
  const form = render([{ ...field, type: 'text', attributes: some }], { submit });
  return { ...form, kind: 'other', furtherKinds: ['search', 'login'] };
}

/** Banks hide the account's name as it is typed. */
function maskedAccount(maker: FieldMaker): MadeUpForm {
  const fields = ['username', 'password'].map((topic) => ({ ...maker.fromPhrase(topic), type: 'password' }));
  return { ...render(fields, { submit: maker.phrase('kind-login', 0.4), method: 'post' }), kind: 'login' };
}

/** A box after a password need not keep anyone signed in. */
function unknownBox(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const box = {
    ...(random.next() < 0.5 ? maker.unknown() : maker.fromPhrase('other', 0.2)),
    type: 'checkbox',
  };
  const topics = random.pick([['username', 'password'], ['email', 'password'], ['password']]);
  return render([...topics.map((topic) => maker.fromPhrase(topic, 0.2)), box], { method: 'post' });
}

function trap(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const topics = random.pick([['email'], ['email', 'password'], ['full-name', 'email', 'message']]);
  const bait: ExampleField = {
    ...maker.fromPhrase(random.pick(BAITS), 0.1),
    topic: 'honeypot',
    type: 'text',
    wrapper: 'aria-hidden=true',
    attributes: random.pick(['', '', 'autocomplete=off', 'tabindex=-1 autocomplete=off']),
  };
  const fields = topics.map((topic) => maker.fromPhrase(topic, 0.1));
  return render(
    random.pick([
      [bait, ...fields],
      [...fields, bait],
    ]),
    { method: 'post' },
  );
}

/** A drawn drop-down or switch keeps its value in a control that is as far out of reach as a trap. */
function drawnChoice(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const [type, mark] = random.pick([
    ['select', ''],
    ['text', 'required'],
    ['text', 'class="select native input"'],
  ]);
  const attributes = `aria-hidden=true tabindex=-1 ${mark} ${random.pick(['', 'style="opacity:0"'])}`;
  const choice = { ...maker.fromPhrase(random.pick(CHOICES), 0.1), type, attributes };
  return render([maker.fromPhrase(random.pick(BAITS), 0.1), choice], { method: 'post' });
}

/** A code with a box for each character. A live page gives one field for the whole row. */
function splitCode(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const type = random.pick(['text', 'text', 'tel', 'number']);
  const stem = random.pick(['', '', 'digit', 'code', 'pin', 'otp']);
  const keyboard = random.pick(['', 'inputmode=numeric', 'inputmode=numeric', 'pattern=[0-9]*']);
  const length = random.pick([4, 6, 6]);
  const isLive = random.next() < 0.6;
  const prompt = random.pick(['', maker.phrase('one-time-code', 0.2)]);
  const boxes = Array.from({ length: isLive ? 1 : length }, (_, at) => ({
    topic: 'one-time-code',
    type,
    name: stem && !isLive ? `${stem}${at + 1}` : stem,
    label: at === 0 ? prompt : '',
    attributes: `${isLive ? `minlength=${length} maxlength=${length}` : 'maxlength=1'} ${keyboard}`,
  }));
  const heading = random.pick(['', 'Verify your phone number', 'Check your email']);
  return render(boxes, { heading, submit: random.pick(['Verify', 'Continue', '']) });
}

/** The credentials of another system are often shown in the clear. */
function unmaskedPassword(maker: FieldMaker): MadeUpForm {
  const thing = maker.phrase('thing');
  const fields = ['url', 'username', 'password'].map((topic) => {
    const label = maker.random.pick([`${thing} ${topic}`, topic, '']);
    return { topic, type: 'text', name: identifier(`${thing} ${topic}`), label };
  });
  const form = render([maker.unknown(), ...fields], { submit: maker.phrase('save'), method: 'post' });
  return { ...form, kind: 'other', furtherKinds: ['create', 'edit', 'settings'] };
}
