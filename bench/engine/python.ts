import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('peers.py', import.meta.url));
const ONE_THREAD = {
  OMP_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  MKL_NUM_THREADS: '1',
  VECLIB_MAXIMUM_THREADS: '1',
};

/** Some machines tie OpenBLAS to an older processor's kernels, which would flatter every ratio. */
const BEST_KERNELS = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

export const PYTHON = process.env.CRAWLSENSE_PYTHON ?? (process.platform === 'win32' ? 'python' : 'python3');
export const PYTHON_ENV = { ...process.env, ...ONE_THREAD, ...BEST_KERNELS };

/** Calls a function of `peers.py`. Typed arrays travel as files. Undefined when Python or the peer is not installed. */
export function runPeer<Result>(
  name: string,
  parameters: object,
): { time: number; result: Result } | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'crawlsense-bench-'));
  try {
    let files = 0;
    const input = JSON.stringify(parameters, (_key, value) => {
      if (!ArrayBuffer.isView(value)) return value;
      const path = join(folder, String(files++));
      writeFileSync(path, value as Uint8Array);
      return { path, dtype: value.constructor.name.replace('Array', '').toLowerCase() };
    });
    const { error, status, stdout, stderr } = spawnSync(PYTHON, [SCRIPT, name], {
      input,
      env: PYTHON_ENV,
      encoding: 'utf8',
    });
    if (error && 'code' in error && error.code === 'ENOENT') return undefined;
    if (status !== 0) throw new Error(`The peer ${name} failed: ${stderr}`, { cause: error });
    return JSON.parse(stdout) ?? undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
