import * as vscode from 'vscode';
import type { Credentials } from '../../../crawl/account.js';
import { answered, showStatus, tell, type Services } from '../services.js';

const KEY = 'crawl credentials';

type AccountChoice = vscode.QuickPickItem & { take(): Promise<Credentials | undefined> };

/** The credentials for each origin. They are kept in the editor's secret storage, and nowhere else. */
export class Accounts {
  constructor(private readonly services: Services) {
    services.command('changeCredentials', async (given?: unknown) => {
      const origin = typeof given === 'string' ? given : await this.pickOrigin('Change Crawl Credentials');
      if (origin) await this.enter(origin);
    });
    services.command('forgetCredentials', async () => {
      const origin = await this.pickOrigin('Forget Crawl Credentials');
      if (!origin) return;
      await this.store(origin, undefined);
      showStatus(`$(check) Forgot the credentials for ${origin}`);
    });
  }

  async of(origin: string): Promise<Credentials | undefined> {
    return (await this.all())[origin];
  }

  /** Asks who a crawl is to be. Undefined for nobody. */
  async choose(origin: string): Promise<Credentials | undefined> {
    const stored = await this.of(origin);
    const choices: AccountChoice[] = [
      ...(stored
        ? [{ label: `$(account) Log in as ${stored.username ?? 'before'}`, take: async () => stored }]
        : []),
      {
        label: stored ? '$(edit) Change the credentials…' : '$(key) Log in…',
        description: 'They are kept in secret storage',
        take: () => this.enter(origin),
      },
      { label: '$(globe) Give no credentials', take: async () => undefined },
    ];
    const options = { title: `Crawl ${origin}`, placeHolder: 'Does the crawl log in?', ignoreFocusOut: true };
    return answered(await vscode.window.showQuickPick(choices, options)).take();
  }

  private async enter(origin: string): Promise<Credentials> {
    const ask = async (options: vscode.InputBoxOptions): Promise<string> =>
      answered(
        await vscode.window.showInputBox({ title: `Log in to ${origin}`, ignoreFocusOut: true, ...options }),
      );
    const username = await ask({
      prompt: 'The user name or email address of a test account',
      value: (await this.of(origin))?.username,
    });
    const password = await ask({ prompt: 'Its password', password: true });
    const totpSecret = await ask({
      prompt: 'Its secret for one-time codes, in Base32. Leave this empty if it has none.',
      password: true,
    });
    // An app may ask for a password alone.
    const credentials = {
      username: username.trim() || undefined,
      password: password || undefined,
      totpSecret: totpSecret.trim() || undefined,
    };
    await this.store(origin, credentials);
    return credentials;
  }

  private async pickOrigin(title: string): Promise<string | undefined> {
    const items = Object.entries(await this.all()).map(([label, { username }]) => ({
      label,
      description: username,
    }));
    if (items.length === 0) return void tell('No credentials are stored. Crawl App asks for them.');
    return (await vscode.window.showQuickPick(items, { title, placeHolder: 'For which app?' }))?.label;
  }

  /** All are one secret, since VS Code 1.96 cannot list an extension's secrets. */
  private async all(): Promise<Record<string, Credentials>> {
    return JSON.parse((await this.services.context.secrets.get(KEY)) ?? '{}');
  }

  private async store(origin: string, credentials: Credentials | undefined): Promise<void> {
    const all = { ...(await this.all()), [origin]: credentials };
    await this.services.context.secrets.store(KEY, JSON.stringify(all));
  }
}
