import { SOURCE_TYPES, type SourceType } from '../decisions/decisions.ts';
import { present, sum, unique } from '../text/lists.ts';
import { counted } from '../text/wording.ts';
import { type Material, type Materials, materialsOfType } from './dispatch/materials.ts';
import { SOURCE_TYPE_RECORDS, type WhyMissing } from './source-types.ts';
import type { VisibleSurvey } from './visible/visible.ts';

export interface TypeStatus {
  status: 'available' | 'unavailable' | 'excluded';
  why: string;
}

export type Availability = Record<SourceType, TypeStatus & Partial<WhyMissing>>;

function whyAvailable(type: SourceType, materials: Material[], visible: VisibleSurvey): string {
  const { amount } = SOURCE_TYPE_RECORDS[type];
  const urls = unique(materials.flatMap((material) => material.urls));
  if (typeof amount === 'function') return amount(urls, visible);
  const files = sum(materials, (material) => (material.pending ? 0 : material.files));
  const counts = present([files > 0 && counted(files, amount), urls.length > 0 && counted(urls.length, 'link')]);
  return counts.join(' and ') || 'added by you';
}

export function availabilityOf(
  visible: VisibleSurvey,
  materials: Materials,
  isThereWithoutExclusions: (type: SourceType) => boolean,
): Availability {
  const judge = (type: SourceType): Availability[SourceType] => {
    if (visible.excludedTypes.has(type)) return { status: 'excluded', why: 'you marked this source type off-limits' };
    const own = materialsOfType(materials, type);
    if (own.length > 0) return { status: 'available', why: whyAvailable(type, own, visible) };
    if (isThereWithoutExclusions(type)) return { status: 'excluded', why: 'all of it is off-limits' };
    return { status: 'unavailable', ...SOURCE_TYPE_RECORDS[type].lack(visible) };
  };
  return Object.fromEntries(SOURCE_TYPES.map((type) => [type, judge(type)])) as Availability;
}
