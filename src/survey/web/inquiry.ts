import type { Environment } from '../../system/programs.ts';
import type { Product } from '../product/product.ts';
import type { UrlRules, WebClient } from './ask.ts';
import type { PublicRecord } from './public-record.ts';

export interface LookUpSubject extends Product {
  /** Documentation sites that the user added. */
  addedSites: string[];
  urlRules?: UrlRules;
}

/** One family of look-ups. */
export interface Inquiry {
  /** It searches for the product's name, which a stranger may share. */
  isByName?: boolean;
  /** Who would be asked, as the consent menu names them. It sends nothing. */
  recipients(subject: LookUpSubject, env: Environment): string[];
  /** Its rows before any answer: `not-checked`, or what the target declares. */
  unchecked(subject: LookUpSubject, env: Environment): PublicRecord[];
  /** Calls `report` with all its rows, in one order, whenever an answer arrives. */
  run(subject: LookUpSubject, web: WebClient, report: (records: PublicRecord[]) => void): Promise<void>;
}
