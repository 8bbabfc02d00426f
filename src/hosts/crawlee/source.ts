import { Tinypool } from 'tinypool';
import type { AppSource, SourceOpener } from '../../crawl/source/app-source.js';
import { packageFile } from '../../workspace/node/package-file.js';
import { listBesideCrawls } from '../library/plan-sources.js';
import type { SourceJob } from './source-worker.js';

/** Reading a project takes seconds without a pause, in which the crawl could answer none of its browser's requests. */
export const openSource: SourceOpener = async (paths, { config, out }) => {
  const job: SourceJob = { paths, config, crawls: [out] };
  const { files, problems } = await listBesideCrawls(paths, job);
  const mistyped = problems.find(({ path }) => paths.includes(path));
  if (mistyped) throw new Error(`cannot read the source ${mistyped.path}: ${mistyped.message}`);
  if (files.length === 0) throw new Error(`the source holds no pages or templates: ${paths.join(', ')}`);
  return async (signal): Promise<AppSource> => {
    const filename = packageFile('dist/node/source-worker.js').href;
    const pool = new Tinypool({ filename, minThreads: 1, maxThreads: 1 });
    try {
      return await pool.run(job, { signal });
    } finally {
      await pool.destroy();
    }
  };
};
