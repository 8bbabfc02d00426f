// Every Cypress command that page.cjs uses, with Cypress's queue: commands run after the function that issues them has
// returned. As in Cypress, the app is in a frame of its own. It checks our logic, and says nothing of Cypress itself.
/* global window, document, DataTransfer */
let queue = [];

window.runCommands = async (issue) => {
  const commands = (queue = []);
  const result = await issue();
  for (const command of commands) await command();
  return result;
};

function chain(subject) {
  const command =
    (run) =>
    (...given) => {
      let next;
      queue.push(async () => (next = (await run(subject(), ...given)) ?? subject()));
      return chain(() => next);
    };
  const action = (run) =>
    command((element, ...given) => {
      if (!element.checkVisibility() && !given.at(-1)?.force)
        throw new Error(`${element.outerHTML} is not visible`);
      run(element, ...given);
    });
  return {
    then: command((one, _options, callback) => window.runCommands(() => callback(one))),
    click: action((element) => element.click()),
    type: action((element, keys) => keys === '{enter}' && element.form.requestSubmit()),
    selectFile: action((element, path) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([''], path.split('/').at(-1)));
      element.files = transfer.files;
    }),
  };
}

window.logged = [];
window.cy = {
  env: (names) => chain(() => Object.fromEntries(names.map((name) => [name, window.variables?.[name]]))),
  window: () => chain(() => document.querySelector('iframe').contentWindow),
  wrap: (element) => chain(() => element),
  log: (message) => void queue.push(() => window.logged.push(message)),
};
window.Cypress = { config: (name) => ({ defaultCommandTimeout: 4000 })[name] };
