import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { scan, scanText } from '../../../src/hosts/library/scan.js';
import { decodeSource } from '../../../src/read/decode.js';
import { readDataText, sourceText } from '../../../src/workspace/source-text.js';
import { absolutePath, nodeFiles } from '../../../src/workspace/node/node-files.js';
import { folderWith } from '../../support/cli.js';

/** Each character is one byte. */
const bytesOf = (text: string) => Buffer.from(text, 'latin1');
const formWith = (label: string) =>
  `<form><label>${label} <input name="f1"></label><button>OK</button></form>`;
const SHIFT_JIS_NAME = '\x96\xbc\x91\x4f';

async function labelsIn(content: string | Uint8Array, name = 'page.html') {
  const { files, problems } = await scan([path.join(folderWith({ [name]: content }), name)]);
  return problems[0]?.message ?? files[0].fields.map(({ label }) => label).join();
}

describe('decodeSource', () => {
  const text = '<label>Prénom €</label>';

  it('reads UTF-8 with and without a byte order mark, and UTF-16', () => {
    const saved = [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')];
    for (const bytes of [...saved, Buffer.from(saved[2]).swap16()]) assert.equal(decodeSource(bytes), text);
  });

  it('reads a declared legacy charset', () => {
    const declared = (charset, bytes) =>
      decodeSource(Buffer.from(`<meta charset=${charset}>${bytes}`, 'latin1'));
    assert.match(declared('iso-8859-1', 'Pr\xe9nom \x80'), /Prénom €$/);
    assert.match(declared('windows-1251', '\xc8\xec\xff'), /Имя$/);
    assert.match(declared('shift_jis', '\x96\xbc\x91\x4f'), /名前$/);
    assert.match(declared('gbk', '\xd3\xc3\xbb\xa7\xc3\xfb\xd0\xa1'), /用户名小$/);
  });

  it('reads UTF-8 with a stray byte under a stale declaration', async () => {
    for (const charset of ['iso-8859-1', 'windows-1251', 'shift_jis', 'gbk']) {
      const page = Buffer.concat([
        bytesOf(`<meta charset=${charset}><!-- \xa9 -->`),
        Buffer.from(formWith('Prénom')),
      ]);
      assert.equal(await labelsIn(page), 'Prénom', charset);
    }
  });
});

describe('bytes that are not in the encoding', () => {
  const utf8Form = Buffer.from(formWith('Prénom')).toString('latin1');

  it('change nothing in comments, scripts, code and prose', async () => {
    const strays = {
      'a.html':
        '<!-- Ren\xe9 \xa9 --><script>"M\xfcller"</script><p>Don\x92t \xa9 2020</p><a href="/">\xab Back</a>',
      'a.php': `<?php // ${'\xc8\xec\xff '.repeat(50)} ?>`,
      'a.twig': '{# Ren\xe9 #}',
      'a.jsp': '<%-- Ren\xe9 --%>',
    };
    for (const [name, stray] of Object.entries(strays))
      assert.equal(await labelsIn(bytesOf(stray + utf8Form), name), 'Prénom', name);
    assert.equal(
      await labelsIn(
        bytesOf(`// Ren\xe9\nexport default () => ${utf8Form.replace('"f1">', '"f1" />')};`),
        'a.jsx',
      ),
      'Prénom',
    );
  });

  it('change nothing in a comment, whichever they are', async () => {
    const strays = fc.uint8Array({ min: 0x80, minLength: 1, maxLength: 40 });
    const isRead = async (stray) => {
      const bytes = Buffer.concat([bytesOf('<!--'), stray, bytesOf(`-->${utf8Form}`)]);
      assert.match(await sourceText(bytes, 'a.html'), /Prénom/);
    };
    await fc.assert(fc.asyncProperty(strays, isRead), { seed: 1, numRuns: 50 });
  });

  it('are named where they garble a field, a control or much of the text', async () => {
    const garbling = [
      formWith('Pr\xe9nom'),
      '<table><tr><td>Pr\xe9nom<td><input name="f1"></table>',
      '<select name="town"><option>K\xf6ln</select>',
      '<a href="/x">L\xf6schen</a>',
      '<span onclick="go()">L\xf6schen</span>',
      `<p>${'\xc8\xec\xff '.repeat(20)}</p>`,
    ];
    for (const page of garbling)
      assert.match(await labelsIn(bytesOf(page)), /^not valid UTF-8 at ".*\ufffd.*": save it as UTF-8/, page);
  });

  it('are no fault at the end of a file that was cut off, nor is a replacement character', async () => {
    assert.equal(await sourceText(Buffer.from('<input>é').subarray(0, -1), 'a.html'), '<input>\ufffd');
    assert.equal(await labelsIn(formWith('Pr\ufffdnom')), 'Pr\ufffdnom');
  });

  it('are refused anywhere in a data file', async () => {
    const folder = absolutePath(folderWith({ 'crawlsense.json': bytesOf('// \xa9\n{}') }));
    await assert.rejects(readDataText(nodeFiles, `${folder}/crawlsense.json`), /not valid UTF-8/);
  });
});

describe('a declared encoding', () => {
  it('may be that of a JSP directive, after a long header', async () => {
    const directives = [
      '<%@ page language="java" pageEncoding="Shift_JIS" %>',
      "<%@page contentType='text/html;charset=Windows-31J'%>",
      '<%@ page contentType="text/html; charset=UTF-8"\r\n  pageEncoding="MS932"%><meta charset="utf-8">',
      '<jsp:directive.page pageEncoding="Shift_JIS"/>',
    ];
    for (const directive of directives) {
      const page = `<%-- ${'Licence. '.repeat(200)} --%>${directive}${formWith(SHIFT_JIS_NAME)}`;
      assert.equal(await labelsIn(bytesOf(page), 'a.jsp'), '名前', directive);
    }
  });

  it('yields where the file was saved as UTF-8 since', async () => {
    for (const charset of ['Shift_JIS', 'windows-1252', 'gbk', 'iso-2022-jp'])
      assert.equal(await labelsIn(`<meta charset="${charset}">${formWith('名前')}`), '名前', charset);
    assert.equal(
      await labelsIn(`<%@ page pageEncoding="ISO-8859-1" %>${formWith('Prénom')}`, 'a.jsp'),
      'Prénom',
    );
  });

  it('yields to a byte order mark', async () => {
    const page = `\ufeff<%@ page pageEncoding="Shift_JIS" %>${formWith('名前')}`;
    for (const encoding of ['utf8', 'utf16le'] as const)
      assert.equal(await labelsIn(Buffer.from(page, encoding), 'a.jsp'), '名前');
  });

  it('holds where it uses ASCII bytes alone', async () => {
    assert.equal(
      await labelsIn(bytesOf(`<meta charset="iso-2022-jp">${formWith('\x1b$BL>A0\x1b(B')}`)),
      '名前',
    );
  });
});

describe('a web archive', () => {
  const archive = [
    'From: <Saved by Blink>',
    'Subject: =?utf-8?Q?K=C3=B6ln?=',
    'MIME-Version: 1.0',
    'Content-Type: multipart/related;',
    '\ttype="text/html"; boundary="b"',
    '',
    '--b',
    '',
    '<input name=3D"town">',
  ].join('\r\n');

  it('is refused by the name of its format, whatever its ending', async () => {
    for (const name of ['a.mhtml', 'a.html']) assert.match(await labelsIn(archive, name), /MHTML/);
    await assert.rejects(scanText(archive), /MHTML/);
  });

  it('is not seen in a page that quotes one', async () => {
    assert.equal(await labelsIn(`<pre>\n${archive.split('--b')[0]}</pre>${formWith('Town')}`), 'Town');
  });
});
