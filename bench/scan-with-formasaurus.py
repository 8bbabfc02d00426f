"""Does with Formasaurus what `crawlsense scan --json FOLDER` does: prints each form's and field's types, with their chances."""

import json
import sys
from pathlib import Path

import formasaurus

results = {}
for page in Path(sys.argv[1]).iterdir():
    forms = formasaurus.extract_forms(page.read_text(encoding="utf-8"), proba=True)
    results[page.name] = [types for _, types in forms]
print(json.dumps(results, indent=2))
