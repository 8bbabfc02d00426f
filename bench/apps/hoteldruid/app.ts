import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { App, AppForm, Instance } from '../app.js';
import { distinct, formAt, logged, PASSWORD, visit } from '../common.js';
import { runClient, SQLITE_OPTIONS, sqliteTables } from '../tables.js';

const account = { username: 'qa_admin', password: PASSWORD };

/** The app keeps a set of tables for each year. */
const YEAR = new Date().getFullYear();

const DATABASE = 'state/db_hoteldruid';

function query(statement: string): AppForm['stored'] {
  return (instance) => runClient(instance, 'sqlite3', ...SQLITE_OPTIONS, DATABASE, statement);
}

const rows = (from: string): AppForm['stored'] => query(`select count(*) from ${from}`);

/** The session travels in the address. After a reset, the only one is that of `logIn`. */
function withSession(path: string, instance: Instance): string {
  const session = query('select idsessioni from sessioni order by rowid desc limit 1')(instance).trim();
  return `${path}${path.includes('?') ? '&' : '?'}anno=${YEAR}&id_sessione=${session}`;
}

/** Every page shows several forms. */
function sessionFormAt(path: string, control: string): Pick<AppForm, 'open' | 'within'> {
  const open: AppForm['open'] = (page, instance) =>
    formAt(withSession(path, instance), control).open(page, instance);
  return { ...formAt(path, control), open };
}

export default {
  name: 'hoteldruid',
  stack: 'PHP',
  heldOut: false,
  startPath: '/inizio.php',
  sessionPath: (_, instance) => withSession('/inizio.php', instance),
  account,
  source: () => ({ root: '/usr/share/hoteldruid', folders: ['.'] }),
  async logIn(page, { url }) {
    await page.goto(`${url}/inizio.php`);
    await page.fill('[name=nome_utente_phpr]', account.username);
    await page.fill('[name=password_phpr]', account.password);
    await page.click('button.login');
    await page.waitForSelector('form[action$="prenota.php"]');
  },
  reset({ data }) {
    rmSync(join(data, 'state'), { recursive: true });
    cpSync(join(data, 'seed'), join(data, 'state'), { recursive: true });
  },
  handlers: (instance) =>
    new Set(
      logged(instance, 'server.log', /\[\d+\]: (GET|POST) (\/\w+\.php)(?:\S*[?&](tipo_tabella=\w+))?/g).map(
        ([, method, script, table]) => [method, script, table].filter(Boolean).join(' '),
      ),
    ),
  storage: {
    handlers: distinct('stored.log'),
    tables: (instance) => sqliteTables(instance, DATABASE),
    bookkeeping: /^(sessioni|transazioni\w*|versioni|cache)\.|\.(datamodifica|numlimite|idutenti_visto)$/,
  },
  forms: [
    {
      name: 'login',
      source: 'includes/funzioni.php',
      line: 826,
      anonymous: true,
      open: visit('/inizio.php', 'form'),
      stored: rows('sessioni'),
    },
    {
      name: 'new client',
      source: 'clienti.php',
      line: 2539,
      ...sessionFormAt('/clienti.php', 'soprannome'),
      stored: rows('clienti'),
    },
    {
      name: 'new reservation',
      source: 'prenota.php',
      line: 2307,
      ...sessionFormAt('/prenota.php', 'cognome'),
      stored: rows(`prenota${YEAR} where idclienti > 0`),
    },
    {
      name: 'new expense',
      source: 'costi.php',
      line: 300,
      ...sessionFormAt('/costi.php', 'inserisci_spesa'),
      stored: rows(`costi${YEAR} where tipo_costo = 's'`),
    },
    {
      name: 'set prices',
      alters: true,
      source: 'creaprezzi.php',
      line: 3451,
      ...sessionFormAt('/creaprezzi.php', 'numcaselle'),
      stored: rows("saves where setting = 'prices'"),
    },
    {
      name: 'set deposit',
      alters: true,
      source: 'creaprezzi.php',
      line: 3962,
      ...sessionFormAt('/creaprezzi.php', 'modificacaparra'),
      stored: query(`select * from ntariffe${YEAR} where idntariffe in (2, 3)`),
    },
    {
      name: 'close a room',
      source: 'crearegole.php',
      line: 950,
      ...sessionFormAt('/crearegole.php', 'chiudi_app'),
      stored: rows(`regole${YEAR} where app_agenzia is not null`),
    },
    {
      name: 'new user',
      source: 'gestione_utenti.php',
      line: 903,
      ...sessionFormAt('/gestione_utenti.php', 'aggiungi_utente'),
      stored: rows('utenti'),
    },
    {
      name: 'new message',
      source: 'messaggi.php',
      line: 1219,
      ...sessionFormAt('/messaggi.php', 'spedisci_messaggio'),
      stored: rows('messaggi'),
    },
    {
      name: 'new inventory item',
      source: 'visualizza_tabelle.php',
      line: 7320,
      ...sessionFormAt('/visualizza_tabelle.php?tipo_tabella=inventario', 'n_nome_bene'),
      stored: rows('beniinventario'),
    },
    {
      name: 'edit room',
      alters: true,
      source: 'modifica_app.php',
      line: 900,
      ...sessionFormAt('/modifica_app.php?idappartamenti=01', 'n_numpiano0'),
      stored: query('select * from appartamenti'),
    },
    {
      name: 'new payment method',
      source: 'personalizza.php',
      line: 5220,
      ...sessionFormAt('/personalizza.php', 'nuovo_metodo_pagamento'),
      stored: query("select valpersonalizza from personalizza where idpersonalizza = 'metodi_pagamento'"),
    },
    {
      name: 'hotel details',
      alters: true,
      source: 'personalizza.php',
      line: 5493,
      ...sessionFormAt('/personalizza.php', 'nuovo_num_stelle_strutt'),
      stored: rows("saves where setting = 'dati_struttura'"),
    },
  ],
} satisfies App;
