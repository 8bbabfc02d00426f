import type { Field } from '../../page/form.js';
import { COUNTRIES } from './countries.js';

/** An account with the national code of its bank. */
export interface Bank {
  country: string;
  routingNumber: string;
  account: string;
}

/** Stripe's test accounts, each with what its country calls the routing number. */
const TEST_BANKS: (Bank & { called?: RegExp })[] = [
  { country: 'GB', routingNumber: '10-88-00', account: '00012345', called: /sort.?code/i },
  { country: 'AU', routingNumber: '110-000', account: '000123456', called: /(?<![a-z])bsb/i },
  { country: 'IN', routingNumber: 'HDFC0000261', account: '000123456789', called: /ifsc/i },
  { country: 'CA', routingNumber: '11000-000', account: '000123456789', called: /^(?!.*routing).*transit/i },
  { country: 'US', routingNumber: '110000000', account: '000123456789', called: /\b(aba|ach|rtn)\b/i },
  { country: 'JP', routingNumber: '1100000', account: '0001234' },
  { country: 'BR', routingNumber: '110-0000', account: '0001234' },
];

/** Where the parts of a country's IBAN lie. In `DE89 37040044 0532013000`, the bank's code runs from 4 to 12. */
const IBAN_PARTS: Record<
  string,
  [codeStart: number, codeEnd: number, accountStart: number, accountEnd: number]
> = {
  AT: [4, 9, 9, 20],
  BE: [4, 7, 7, 16],
  CH: [4, 9, 9, 21],
  DE: [4, 12, 12, 22],
  DK: [4, 8, 8, 18],
  ES: [4, 12, 14, 24],
  FI: [4, 7, 7, 18],
  FR: [4, 14, 14, 25],
  IT: [5, 15, 15, 27],
  NL: [4, 8, 8, 18],
  PL: [4, 12, 12, 28],
  PT: [4, 12, 12, 23],
  SE: [4, 7, 7, 24],
};

const SPECIMEN_BANKS = COUNTRIES.flatMap(({ code, iban }): Bank[] => {
  if (!iban || !IBAN_PARTS[code]) return [];
  const [codeStart, codeEnd, start, end] = IBAN_PARTS[code];
  return [{ country: code, routingNumber: iban.slice(codeStart, codeEnd), account: iban.slice(start, end) }];
});

export const BANKS: readonly Bank[] = [...TEST_BANKS, ...SPECIMEN_BANKS];
/** The letters after the country and the check digits: `ABNA` in `NL91ABNA…`. */
const IBAN_BANK_CODE = /^.{4}([A-Z]{4})/;

/** The bank of a country, or else the American one. */
export function bankIn(code: string): Bank {
  return BANKS.find(({ country }) => country === code) ?? bankIn('US');
}

/** A "sort code" is British, wherever the person lives. */
export function bankAskedBy({ label, attributes, binding }: Field): Bank | undefined {
  const text = `${label} ${attributes.name ?? binding}`;
  return TEST_BANKS.find(({ called }) => called?.test(text));
}

/** The country's specimen IBAN, or else the German one. */
export function ibanIn(code: string): string {
  return COUNTRIES.find((country) => country.code === code)?.iban ?? ibanIn('DE');
}

/** A BIC whose eighth character is 0 is for tests, and no live payment reaches it. Some IBANs hold its first four letters. */
export function testBic(country: string, iban = ''): string {
  return `${IBAN_BANK_CODE.exec(iban)?.[1] ?? 'TEST'}${country}20`;
}
