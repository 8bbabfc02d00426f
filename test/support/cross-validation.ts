import { FURTHER_SETS, MEASURED_SETS } from '../../scripts/built-in-sets.js';
import { readLabelledApps } from '../../scripts/labelled-apps.js';
import { answerHeldOut, siteFolds, withoutAutocomplete } from '../../src/analysis/evaluation/splits.js';
import { readLabelledSets } from '../../src/hosts/library/labelled-sets.js';
import { trainingMaterial } from '../../src/hosts/library/training-material.js';

/** For whichever test asks first. None: mocha cannot interrupt training, and could only discard its result. */
export const CROSS_VALIDATION_TIMEOUT = 0;

const FOLDS = 5;

let run: ReturnType<typeof crossValidate> | undefined;

/**
 * The built-in model's recipe in 5-fold cross-validation by site, on the folds that `crawlsense eval` takes.
 * Each fold also holds out a fifth of the apps. It trains five models, so all tests share one run.
 */
export function crossValidated() {
  return (run ??= crossValidate());
}

async function crossValidate() {
  const sets = await readLabelledSets(MEASURED_SETS);
  const further = await readLabelledSets(FURTHER_SETS);
  const apps = await readLabelledApps();
  const { trainer, synthetic } = trainingMaterial([...sets, ...further]);
  const appFolds = siteFolds([apps], FOLDS, 1);
  const answers = siteFolds(sets, FOLDS, 1).flatMap((sites, fold) =>
    answerHeldOut({ sets: [...sets, apps], further }, new Set([...sites, ...appFolds[fold]]), (forms) => {
      const model = trainer.train([...forms, ...synthetic]);
      return ({ form }) => ({
        model,
        asWritten: model.classify(form),
        get withoutAutocomplete() {
          return model.classify(withoutAutocomplete(form));
        },
      });
    }),
  );
  return {
    sets,
    heldOut: answers.filter(({ set }) => set !== apps.name),
    apps,
    heldOutApps: answers.filter(({ set }) => set === apps.name),
  };
}
