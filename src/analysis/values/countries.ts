import { Memo } from '../../text/memo.js';

/** A city with a state, postal code and phone number that agree with it. */
export interface Locality {
  city: string;
  state: string;
  stateCode: string;
  postalCode: string;
  /** The area code and the local number, with a space between. Each `#` stands for any digit. */
  phone: string;
  latitude: number;
  longitude: number;
}

export interface Country {
  /** ISO 3166 codes. */
  code: string;
  alpha3: string;
  currency: string;
  language: string;
  dialCode: string;
  /** What a national call dials before the area code. */
  trunk: string;
  places: Locality[];
  /** Written like a place's phone, where mobile numbers have a range of their own. */
  mobile?: string;
  /** Each has valid check digits. docs/reference.md says which are known to be no one's. */
  iban?: string;
  nationalId?: string;
  taxId?: string;
}

type Extras = Pick<Country, 'mobile' | 'iban' | 'nationalId' | 'taxId'>;

/** `codes` is "code alpha3 currency language dialCode trunk"; a place is "city|state|stateCode|postalCode|phone|latitude|longitude". */
function country(codes: string, places: string[], extras: Extras = {}): Country {
  const [code, alpha3, currency, language, dialCode, trunk = ''] = codes.split(' ');
  const toLocality = (place: string): Locality => {
    const [city, state, stateCode, postalCode, phone, ...degrees] = place.split('|');
    const [latitude, longitude] = degrees.map(Number);
    return { city, state, stateCode, postalCode, phone, latitude, longitude };
  };
  return { code, alpha3, currency, language, dialCode, trunk, places: places.map(toLocality), ...extras };
}

/** The first country of each language is that language's default. */
export const COUNTRIES: readonly Country[] = [
  // These countries set phone ranges aside for fiction, and the numbers lie in them.
  country(
    'US USA USD en 1',
    [
      'Seattle|Washington|WA|98101|206 55501##|47.61|-122.33',
      'Chicago|Illinois|IL|60601|312 55501##|41.88|-87.63',
      'Denver|Colorado|CO|80202|303 55501##|39.74|-104.99',
      'San Francisco|California|CA|94103|415 55501##|37.77|-122.42',
    ],
    // No employer's number starts with 00.
    { nationalId: '219-09-9999', taxId: '00-1234567' },
  ),
  country(
    'GB GBR GBP en 44 0',
    [
      'London|Greater London|LND|EC1A 1BB|20 79460###|51.51|-0.13',
      'Leeds|West Yorkshire|WYK|LS1 4AP|113 4960###|53.8|-1.55',
    ],
    { mobile: '7700 900###', iban: 'GB82WEST12345698765432', nationalId: 'QQ123456C', taxId: 'GB999999973' },
  ),
  country(
    'CA CAN CAD en 1',
    [
      'Toronto|Ontario|ON|M5H 2N2|416 55501##|43.65|-79.38',
      'Vancouver|British Columbia|BC|V6B 1A1|604 55501##|49.28|-123.12',
    ],
    { nationalId: '046 454 286' },
  ),
  country(
    'AU AUS AUD en 61 0',
    [
      'Sydney|New South Wales|NSW|2000|2 5550####|-33.87|151.21',
      'Melbourne|Victoria|VIC|3000|3 7010####|-37.81|144.96',
    ],
    { mobile: '491 570156' },
  ),
  country(
    'DE DEU EUR de 49 0',
    ['Berlin|Berlin|BE|10115|30 23125###|52.52|13.4', 'Hamburg|Hamburg|HH|20095|40 66969###|53.55|9.99'],
    { mobile: '171 39200##', iban: 'DE89370400440532013000', taxId: 'DE123456788' },
  ),
  country(
    'FR FRA EUR fr 33 0',
    [
      'Paris|Île-de-France|IDF|75001|1 9900####|48.86|2.35',
      'Lyon|Auvergne-Rhône-Alpes|ARA|69001|4 6571####|45.76|4.84',
    ],
    { mobile: '6 3998####', iban: 'FR1420041010050500013M02606', taxId: 'FR11123456782' },
  ),
  country('SE SWE SEK sv 46 0', ['Stockholm|Stockholms län|AB|111 20|8 465004##|59.33|18.07'], {
    mobile: '70 174061#',
    iban: 'SE4550000000058398257466',
    nationalId: '19121212-1212',
  }),

  // No such range is known for these, so they have libphonenumber's example numbers, to the last digit.
  // Where its fixed line is not in a large city, the place has the mobile number.
  country('IN IND INR en 91', ['Mumbai|Maharashtra|MH|400001|81234 56789|18.94|72.84']),
  country('AT AUT EUR de 43 0', ['Wien|Wien|9|1010|1 234567890|48.21|16.37'], {
    mobile: '664 123456',
    iban: 'AT611904300234573201',
  }),
  country('CH CHE CHF de 41 0', ['Zürich|Zürich|ZH|8001|78 1234567|47.38|8.54'], {
    iban: 'CH9300762011623852957',
  }),
  country('ES ESP EUR es 34', ['Madrid|Madrid|M|28001|810 123456|40.42|-3.7'], {
    mobile: '612 345678',
    iban: 'ES9121000418450200051332',
    nationalId: '99999999R',
    taxId: 'B12345674',
  }),
  country('MX MEX MXN es 52', ['Puebla|Puebla|PUE|72000|222 1234567|19.04|-98.2']),
  country('IT ITA EUR it 39', ['Milano|Milano|MI|20121|02 12345678|45.46|9.19'], {
    mobile: '312 3456789',
    iban: 'IT60X0542811101000000123456',
    // No town has the code M999.
    nationalId: 'RSSMRA80A01M999L',
    taxId: 'IT12345670017',
  }),
  country('NL NLD EUR nl 31 0', ['Rotterdam|Zuid-Holland|ZH|3011 AD|10 1234567|51.92|4.48'], {
    mobile: '6 12345678',
    iban: 'NL91ABNA0417164300',
    nationalId: '999999990',
  }),
  country('BE BEL EUR nl 32 0', ['Antwerpen|Antwerpen|VAN|2000|450 001234|51.22|4.4'], {
    iban: 'BE68539007547034',
  }),
  country('BR BRA BRL pt 55', ['São Paulo|São Paulo|SP|01310-100|11 23456789|-23.55|-46.63'], {
    mobile: '11 961234567',
    nationalId: '111.444.777-35',
    // The tax authorities' number for test invoices.
    taxId: '99.999.999/0001-91',
  }),
  country('PT PRT EUR pt 351', ['Lisboa|Lisboa|11|1100-148|21 2345678|38.72|-9.14'], {
    mobile: '912 345678',
    iban: 'PT50000201231234567890154',
  }),
  country('PL POL PLN pl 48', ['Kraków|Małopolskie|MA|30-001|12 3456789|50.06|19.94'], {
    mobile: '512 345678',
    iban: 'PL61109010140000071219812874',
    // Born in 1850, long before the register.
    nationalId: '50810112347',
    taxId: '1234563218',
  }),
  country('DK DNK DKK da 45', ['Aarhus|Midtjylland|82|8000|32 123456|56.16|10.2'], {
    mobile: '34 412345',
    iban: 'DK5000400440116243',
  }),
  country('FI FIN EUR fi 358 0', ['Helsinki|Uusimaa|18|00100|41 2345678|60.17|24.94'], {
    iban: 'FI2112345600000785',
  }),
  country('RU RUS RUB ru 7 8', ['Москва|Москва|MOW|101000|912 3456789|55.76|37.62']),
  country('JP JPN JPY ja 81 0', ['千代田区|東京都|13|100-0001|3 12345678|35.69|139.75'], {
    mobile: '90 12345678',
  }),
  country('CN CHN CNY zh 86 0', ['北京市|北京市|BJ|100000|10 12345678|39.9|116.41'], {
    mobile: '131 23456789',
  }),
];

/** `Intl.DisplayNames` is slow to make. */
const namesByLanguage = new Memo<string[]>();

/** A country's name in the given language, in its own and in English, then its codes. */
export function countryNames({ code, alpha3, language }: Country, pageLanguage: string): string[] {
  return namesByLanguage.get(`${code} ${pageLanguage}`, () => {
    const names = (['long', 'short'] as const).flatMap((style) =>
      [...new Set([pageLanguage, language, 'en'])].map(
        (locale) => new Intl.DisplayNames([locale, 'en'], { type: 'region', style }).of(code) ?? code,
      ),
    );
    return [...new Set([...names, ...(OTHER_NAMES[code] ?? []), code, alpha3])];
  });
}

const OTHER_NAMES: Record<string, string[]> = {
  US: ['United States of America'],
  GB: ['Great Britain'],
  RU: ['Russian Federation'],
};

export interface Locale {
  language: string;
  country: Country;
  /** The tag names the country, which is otherwise the language's likeliest. */
  explicit: boolean;
}

/** The language, an optional script, and the region: `zh-hant-tw`. */
const LANGUAGE_TAG = /^([a-z]{2,3})(?![a-z])(?:[-_][a-z]{4})?(?:[-_]([a-z]{2})\b)?/;

/** Reads a language tag as pages write it (`de`, `en-GB`, `pt_br`). What is not one reads as English. */
export function localeOf(tag: string): Locale {
  const [, language = 'en', region] = LANGUAGE_TAG.exec(tag.trim().toLowerCase()) ?? [];
  const named = COUNTRIES.find(({ code }) => code === region?.toUpperCase());
  const country = named ?? COUNTRIES.find((known) => known.language === language) ?? COUNTRIES[0];
  return { language, country, explicit: named !== undefined };
}
