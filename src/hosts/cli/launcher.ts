// The `crawlsense` program. It is a file of its own because Node caches only what loads after the call below.
import module from 'node:module';

// Node has this from 22.8 on.
(module as { enableCompileCache?: () => unknown }).enableCompileCache?.();

void import('./main.js');
