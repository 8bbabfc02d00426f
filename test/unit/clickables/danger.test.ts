import assert from 'node:assert/strict';
import { findClickables } from '../../../src/analysis/clickables/find.js';
import { parseHtml } from '../../../src/read/html/parse.js';

function dangers(html: string, url?: string) {
  return findClickables(parseHtml(html), { url }).map(({ danger }) => danger?.kind ?? 'safe');
}

function assertEach(kind: string, pages: string[]) {
  assert.deepEqual(
    pages.filter((html) => dangers(html).join() !== kind),
    [],
  );
}

const buttons = (captions: string) =>
  captions
    .split(/,\s*/)
    .flatMap((caption) => [caption, caption.toUpperCase()].map((text) => `<button>${text}</button>`));

describe('dangerous clickables', () => {
  it('knows logging out in 25 languages', () => {
    assertEach(
      'logout',
      buttons(`Sign out, Abmelden, Se déconnecter, Cerrar sesión, Sair, Esci, Uitloggen, Wyloguj się,
      Выйти, Вийти, Odhlásit se, Logga ut, Log ud, Logg ut, Kirjaudu ulos, Çıkış yap, Deconectare, Kijelentkezés,
      Αποσύνδεση, ログアウトする, 退出登录, 로그아웃하기, تسجيل الخروج, Keluar, Đăng xuất`),
    );
  });

  it('knows destroying in 25 languages', () => {
    assertEach(
      'destructive',
      buttons(`Delete post, Konto schließen, Supprimer, Eliminar cuenta, Excluir, Rimuovi, Verwijderen,
      Usuń, Удалить, Видалити, Smazat, Ta bort, Slet, Slett konto, Poista, Kaldır, Ștergeți, Törlés, Διαγραφή,
      アカウントを削除, 删除账号, 삭제하기, حذف الحساب, Hapus, Xóa`),
    );
  });

  it('reads addresses, attributes, icons and handlers', () => {
    assertEach('logout', [
      '<a href="/doku.php?id=start&do=logout">Ada</a>',
      '<a href="/users/sign_out">Ada</a>',
      '<a href="/%D0%B2%D1%8B%D1%85%D0%BE%D0%B4">Ada</a>',
      '<button><i class="fa fa-sign-out"></i></button>',
      '<button><span class="material-icons">logout</span></button>',
      '<div @click="doLogout">Ada</div>',
    ]);
    assertEach('destructive', [
      '<a href="/posts/1" data-method="delete">×</a>',
      '<a href="/posts/1" data-turbo-confirm="Sure?">Go</a>',
      '<a href="/go" onclick="return confirm(\'Sure?\')">Go</a>',
      '<button hx-delete="/posts/1">Go</button>',
      '<button aria-label="Löschen"></button>',
      '<button><svg><use href="/icons.svg#trash"></use></svg></button>',
      '<button><svg><title>Delete</title></svg></button>',
      '<button><TrashIcon></TrashIcon></button>',
      '<button>🗑️</button>',
      ...buttons('Factory reset, Cancel reservation, Block user, Annuler mon abonnement, Abo beenden'),
      '<input type="image" src="/img/delete.png">',
      '<input type="submit" value="Drop">',
      '<button formaction="/posts/1/destroy">Go</button>',
    ]);
    assertEach('leaves', [
      '<a href=" MAILTO:ada@example.com">Ada</a>',
      '<a href="tel:123">Call</a>',
      '<a href="javascript:window.print()">Paper</a>',
      '<button>Drucken</button>',
      '<a href="/report" download>Report</a>',
    ]);
  });

  it('marks what submits a dangerous form', () => {
    assertEach('destructive', [
      '<form action="/posts/1/delete"><button>OK</button></form>',
      '<form><input type="hidden" name="_method" value="DELETE"><button>OK</button></form>',
      '<form onsubmit="return confirm(\'Sure?\')"><button>OK</button></form>',
      '<form><p>Really delete this page?</p><button>OK</button></form>',
      '<form><select name="action"><option value="delete_selected">Go</select><button>OK</button></form>',
      '<form id="f" action="/posts/1/delete"></form><button form="f">OK</button>',
      '<table><form action="/posts/1/delete"><tr><td><button>OK</button></td></tr></form></table>',
    ]);
    assert.deepEqual(dangers('<form action="/logout"><a href="/help">Help</a><button>OK</button></form>'), [
      'safe',
      'logout',
    ]);
  });

  it('marks the answer to a dangerous question, but not backing out', () => {
    const dialog =
      '<div role="dialog"><p>Really delete this wallet?</p><button>Cancel</button><button>Yes, close it</button></div>';
    assert.deepEqual(dangers(dialog), ['safe', 'destructive']);
  });

  it('does not take a button that unfolds a part of such a form for one that submits it', () => {
    const buttons =
      '<button type="button" aria-expanded="false">More</button><button type="button">OK</button>';
    assert.deepEqual(dangers(`<form action="/posts/delete">${buttons}</form>`), ['safe', 'destructive']);
  });

  it("marks a form without an action by the page's address", () => {
    assert.deepEqual(dangers('<form><button>Yes</button></form>', 'http://localhost/posts/1/delete/'), [
      'destructive',
    ]);
  });

  it('passes a danger inwards, as a click bubbles, and not outwards', () => {
    assert.deepEqual(dangers('<div onclick="removeRow()"><a href="#">Ada</a></div>'), [
      'destructive',
      'destructive',
    ]);
    assert.deepEqual(dangers('<div onclick="show()">Ada <button>Delete</button></div>'), [
      'safe',
      'destructive',
    ]);
  });

  it("marks links to other origins once it knows the page's address", () => {
    const links = '<a href="//example.org/">a</a><a href="https://example.com/a">b</a><a href="a">c</a>';
    assert.deepEqual(dangers(links, 'https://example.com/'), ['leaves', 'safe', 'safe']);
    assert.deepEqual(dangers(links), ['safe', 'safe', 'safe']);
  });

  it('tells goods and topics from commands', () => {
    const link = (title: string) =>
      `<a href="/c/${title.toLowerCase().replaceAll(' ', '-')}.html" title="${title}">${title}</a>`;
    const goods = `Drop-down rails, Drop earrings, Clear phone cases, Flush ceiling lights, Dry erase boards, Trash cans,
      Makeup remover, Stain Removers, Destroyed denim, Quit smoking, Exit signs, Animal print dresses, Costa del Mar, Törölközők`;
    assertEach('safe', [
      ...goods.split(/,\s*/).map(link),
      '<a href="/brands/costa+del+mar"><img src="/remove-bg/nail-remover.jpg" alt="Clear varnish"></a>',
      '<button aria-label="Add Clear Case to bag">+</button>',
    ]);
    const commands =
      'Clear, Clear cache, Drop table, Kill process, Move to trash, Delete wallet, Remover produto, Konto löschen';
    assertEach('destructive', [
      ...commands
        .split(', ')
        .flatMap((title) => [`<a href="/go?id=1">${title}</a>`, link(title).replace(/ title.*/, '>Go</a>')]),
      '<a href="/wallets/1/clear">Go</a>',
      '<a href="/clear_wallet.php">Go</a>',
      '<a href="/delete-this-old-wallet">Go</a>',
      '<a href="#">Clear wallet</a>',
      '<a href="/go" class="btn">Clear wallet</a>',
      '<a href="/go" data-method="post">Clear wallet</a>',
    ]);
    assertEach('logout', [
      '<a href="/go">Exit</a>',
      '<a href="/go">Not Ada? Sign out</a>',
      '<a href="/log-out">Ada</a>',
    ]);
  });

  it('passes over styles and bindings that have nothing to do with the click', () => {
    assertEach('safe', [
      '<button class="bg-primary aria-invalid:border-destructive">Save</button>',
      '<a href="/tea" data-action="focus->menu#clear">Tea</a>',
      '<a href="/help/delete-cookies-to-free-some-space">Help</a>',
      '<button class="Form_save__ljDEL">Save</button>',
      '<a href="/inbox">Inbox <span class="badge bg-danger">3</span></a>',
      '<button data-bind="click: save, disable: busy">Save</button>',
      '<dialog><p>Delete this order?</p><input type="radio" value="late"></dialog>',
    ]);
    assertEach('destructive', [
      '<button data-action="focus->row#mark click->row#destroy">OK</button>',
      '<button data-action="delete">OK</button>',
      '<button class="bg-destructive hover:bg-destructive/90">OK</button>',
      '<a href="/go"><i class="fa fa-times text-danger"></i></a>',
      '<button data-bind="disable: busy, click: function (row, event) { removeRow(row) }">OK</button>',
    ]);
  });

  it('leaves harmless controls alone', () => {
    assertEach('safe', [
      ...buttons(
        'Log in, Save, Cancel, Reset password, Clear filters, Deleted items, Anmelden, Silver, Delivery, Blog outline, Drop files here',
      ),
      '<a href="/a" class="dropdown clear d-print-none">Menu</a>',
      '<a href="/blog/how-to-remove-a-stain">Stains</a>',
      '<a href="/account/password/reset/"><img src="/cgi-bin/count"></a>',
      '<a href="/precios">Lista del mes</a>',
      '<button onclick="menu.classList.remove(\'open\')">Menu</button>',
      '<form action="/login"><button>OK</button></form>',
    ]);
  });
});
