import { assert } from 'chai';
import path from 'node:path';
import { generate } from '../../../src/hosts/library/generate.js';
import { folderWith, REPOSITORY } from '../../support/cli.js';

const RELEASED = path.join(REPOSITORY, 'test/unit/stored/fixtures/0.1.0/crawl');
const SIGN_UP = `{% block main %}<form method="post">
  ${['First name', 'Last name', 'Email address', 'Date of birth'].map((label, index) => `<label>${label} <input name="f${'abcd'[index]}"></label>`).join('')}
  <button>Create account</button></form>{% endblock %}`;

describe('generate with a crawl', () => {
  it('takes the address and the values from a crawl of the first release, but keeps the values of the project', async () => {
    const source = folderWith({
      'templates/signup.html': SIGN_UP,
      'crawlsense.json': JSON.stringify({ values: { fields: { fa: 'Ada' } } }),
    });
    const { forms } = await generate([source, RELEASED]);
    assert.lengthOf(forms, 1);
    assert.deepInclude(forms[0].crawled, { status: 'accepted', address: '/signup' });
    assert.deepEqual(
      forms[0].fields.map(({ value }) => value),
      ['Ada', 'Waters', 'janae.waters18@example.com', '12.07.1989'],
    );
  });

  it("reads a crawl's folder that stands alone for its snapshots", async () => {
    const { forms } = await generate([RELEASED]);
    assert.isNotEmpty(forms);
    assert.isTrue(forms.every(({ file, crawled }) => file.includes('snapshots') && !crawled));
  });

  it('refuses a damaged crawl', async () => {
    const crawl = folderWith({ 'crawl.json': '{"version":', 'snapshots/001.html': '<p>' });
    const error = await generate([folderWith({ 'a.html': SIGN_UP }), crawl]).catch((thrown) => thrown);
    assert.match(error.message, /cannot read the crawl in .*: it is damaged/);
  });
});
