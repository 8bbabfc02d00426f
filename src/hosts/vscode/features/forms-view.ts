import * as vscode from 'vscode';
import { counted } from '../../../text/counted.js';
import { withoutLinks, type Services } from '../services.js';
import type { FormIndex } from './form-index.js';
import { fileNode, routeNodes, type FormsNode } from './form-nodes.js';

const VIEW = 'crawlsense.forms';
/** The editor converts a level of rows in one go, which holds the extension host up for thousands. */
const PAGE = 300;
const MOST_FIELDS_EXPANDED = 60;

interface Filter {
  topic?: string;
  uncertain?: boolean;
}

/** The tree of files or routes, forms and fields. */
export class FormsView implements vscode.TreeDataProvider<FormsNode> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  private filter: Filter = {};
  private shownFiles = PAGE;
  private isByRoute = false;

  constructor(
    services: Services,
    private readonly index: FormIndex,
  ) {
    services.keep(
      this.view,
      index.onDidChange(() => this.changed.fire()),
    );
    services.command('filterByTopic', async (given?: unknown) => {
      const topic = typeof given === 'string' ? given : await this.pickTopic();
      if (topic) this.setFilter({ ...this.filter, topic });
    });
    services.command('showUncertain', () => this.setFilter({ ...this.filter, uncertain: true }));
    services.command('clearFilter', () => this.setFilter({}));
    services.command('refreshForms', () => services.rereadAllFiles());
    const { workspaceState } = services.context;
    const listBy = (isByRoute: boolean): void => {
      this.isByRoute = isByRoute;
      this.shownFiles = PAGE;
      void workspaceState.update('byRoute', isByRoute || undefined);
      void vscode.commands.executeCommand('setContext', 'crawlsense.byRoute', isByRoute);
      this.changed.fire();
    };
    if (workspaceState.get('byRoute')) listBy(true);
    services.command('listByRoute', () => listBy(true));
    services.command('listByFile', () => listBy(false));
    services.command('showMoreFiles', () => {
      this.shownFiles += PAGE;
      this.changed.fire();
    });
  }

  getTreeItem(node: FormsNode): FormsNode {
    return node;
  }

  async getChildren(node?: FormsNode): Promise<FormsNode[]> {
    if (node) return node.children?.() ?? [];
    await this.index.current();
    const { topic, uncertain } = this.filter;
    const matches = this.index.files
      .map((file) => ({
        file,
        fields: file.scanned.fields.filter(
          (field) => (!topic || field.topic === topic) && (!uncertain || field.guess),
        ),
      }))
      .filter(({ fields }) => fields.length > 0);

    const total = matches.reduce((sum, { fields }) => sum + fields.length, 0);
    const noun = [uncertain && 'uncertain', topic, 'field'].filter(Boolean).join(' ');
    this.view.message =
      total > 0 ? withoutLinks(`${counted(total, noun)} in ${counted(matches.length, 'file')}`) : undefined;
    void vscode.commands.executeCommand('setContext', 'crawlsense.scanned', true);

    const expanded = total <= MOST_FIELDS_EXPANDED;
    const routes = this.isByRoute ? routeNodes(matches, expanded) : undefined;
    const rows =
      routes?.slice(0, this.shownFiles) ??
      matches.slice(0, this.shownFiles).map(({ file, fields }) => fileNode(file, fields, expanded));
    const left = (routes ?? matches).length - rows.length;
    if (left === 0) return rows;
    const more = { title: 'Show more', command: 'crawlsense.showMoreFiles' };
    const description = `${counted(left, routes ? 'route' : 'file')} left`;
    return [
      ...rows,
      { label: 'Show more', description, iconPath: new vscode.ThemeIcon('ellipsis'), command: more },
    ];
  }

  private setFilter(filter: Filter): void {
    this.filter = filter;
    this.shownFiles = PAGE;
    void vscode.commands.executeCommand('setContext', 'crawlsense.filtered', Object.keys(filter).length > 0);
    if (!this.view.visible) void vscode.commands.executeCommand(`${VIEW}.focus`);
    this.changed.fire();
  }

  private async pickTopic(): Promise<string | undefined> {
    const items = this.index.current().then(() => {
      const counts = new Map<string, number>();
      for (const { topic } of this.index.files.flatMap(({ scanned }) => scanned.fields)) {
        counts.set(topic, (counts.get(topic) ?? 0) + 1);
      }
      return [...counts]
        .sort((a, b) => b[1] - a[1])
        .map(([label, count]) => ({ label, description: counted(count, 'field') }));
    });
    return (await vscode.window.showQuickPick(items, { placeHolder: 'Show the fields of one topic' }))?.label;
  }
}
