// The `crawlsense` program. It is a file of its own because Node caches only what loads after the call below.
import module from 'node:module';

// Node has this from 22.8 on.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

// The build makes `main.ts` twice: as modules, and as a script that holds `scan` alone and starts sooner.
if (process.argv[2] === 'scan') module.createRequire(import.meta.filename)('./node/cli-scan.cjs');
else void import('./main.js');
