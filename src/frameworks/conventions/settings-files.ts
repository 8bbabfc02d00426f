// An app's own settings, in YAML or in a properties file.

/** The value at a dotted key, whether the file nests it or spells it out. */
export function settingOf(settings: unknown, key: string): unknown {
  for (const [name, value] of Object.entries(settings ?? {})) {
    const found =
      name === key
        ? value
        : key.startsWith(`${name}.`)
          ? settingOf(value, key.slice(name.length + 1))
          : undefined;
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The first of these keys that has a text, or ''. */
export function textSetting(settings: unknown, ...keys: string[]): string {
  return keys.map((key) => settingOf(settings, key)).find((value) => typeof value === 'string') ?? '';
}
