/** The source of the app that the editor's tests crawl. The app never shows `archive.html`. */
export const PAGES: Record<string, string> = {
  'login.html': `<h1>Log in</h1>
<form method="post" action="/login">
  <label>User name <input name="username"></label>
  <label>Password <input name="password" type="password"></label>
  <button>Log in</button>
</form>`,
  'home.html': `<h1>Notes</h1><a href="/teams/new">New team</a> <a href="/stats">Statistics</a> <a href="/logout">Log out</a>`,
  'team.html': `<h1>New team</h1><a href="/logout">Log out</a>
<form method="post" action="/teams">
  <label>Team name <input name="team_name" required></label>
  <label>Motto <input name="motto" required aria-describedby="fault"></label>
  <button>Create team</button>
</form>`,
  'archive.html': `<h1>Archive</h1>
<form method="post" action="/archive">
  <label>Year <input name="year" type="number"></label>
  <label>Shelf <input name="shelf"></label>
  <button>Add</button>
</form>`,
};

export const ACCOUNT = { username: 'ada', password: 'Plum-Tree-4417' };
export const REFUSAL = 'Motto is not allowed here';
