import { useEffect, useState } from 'react';
import { causeOf } from '../../system/errors.ts';
import type { Wizard } from '../store.ts';

/** Neither is set while the search runs. */
export interface MaskedFiles {
  paths?: string[];
  failure?: string;
}

/** The files in which a copy would mask a secret. The search reads every file, so it ends when the screen is left. */
export function useMaskedFiles({ plan, result }: Wizard): MaskedFiles {
  const [found, setFound] = useState<MaskedFiles>({});
  const assessment = result?.written.assessment;
  useEffect(() => {
    if (!assessment) return;
    const stopper = new AbortController();
    import('../../hand-over/copy/copy.ts')
      .then(({ previewMasks }) =>
        previewMasks(plan.system, assessment, { workspace: plan.workspace, signal: stopper.signal }),
      )
      .then(
        (masked) => setFound({ paths: masked.map(({ path }) => path) }),
        (error: unknown) => stopper.signal.aborted || setFound({ failure: causeOf(error) }),
      );
    return () => stopper.abort();
  }, [plan, assessment]);
  return found;
}
