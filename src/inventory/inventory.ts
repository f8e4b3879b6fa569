import type { SourceType } from '../decisions/decisions.ts';
import type { ExclusionTrail } from '../survey/exclusion-trail.ts';
import type { Binary, ComposeFile, ConfigFile, Contract, Doc, Findings } from '../survey/files/findings.ts';
import type { VersionControl } from '../survey/git/history.ts';
import type { Product } from '../survey/product/product.ts';
import type { BackingService } from '../survey/runtime/backing-services.ts';
import type { Container, EngineStatus, RunningServices } from '../survey/runtime/services.ts';
import type { Phase } from '../survey/survey.ts';
import type { PublicRecord } from '../survey/web/public-record.ts';
import type { TypeStatus } from './availability.ts';
import type { DerivedSource } from './derived.ts';
import type { DispatchRow } from './dispatch/rows.ts';
import type { InventoryGapKind } from './gaps/gap.ts';
import type { RuntimeEntry, ToolchainEntry } from './toolchain.ts';
import type { Language, TestSuite } from './visible/code.ts';
import type { Component } from './visible/components.ts';
import type { NamedExclusion } from './visible/exclusions.ts';
import type { SetupStep } from './visible/setup.ts';
import type { VisibleAddition } from './visible/visible.ts';

export type GapState = 'open' | 'kept' | 'dismissed';

interface CheckedStatus extends TypeStatus {
  /** False when nobody looked. @default true */
  checked: boolean;
}

export type { SetupStep };

/** The content of `inventory.json`. Fields may be added; none is renamed or removed. */
export interface Inventory {
  formatVersion: 1;
  date: string;
  target: Pick<Product, 'name' | 'aliases' | 'namedBy' | 'description' | 'links'> & {
    /** Absolute. In the file of a workspace that lies in the target, relative to the workspace. */
    path: string;
    /** The URL, archive or package that `path` was made from. */
    origin?: string;
    /** These two are given for a packaged product. */
    version?: string;
    programs?: string[];
    licence: string | null;
  };
  phases: Record<Phase, 'done' | 'partial' | 'skipped'>;
  primaryLanguage: string | null;
  languages: Language[];
  setAside: Findings['setAside'];
  binaries: (Omit<Binary, 'path'> & { paths: string[] })[];
  tests: TestSuite[];
  /** `files` counts the prose in a folder. */
  docs: (Pick<Doc, 'type' | 'path' | 'lines' | 'generator'> & { files?: number })[];
  config: ConfigFile[];
  contracts: Contract[];
  versionControl: VersionControl | null;
  components: Component[];
  /** The steps from a fresh checkout to passing tests, in order. @default [] */
  setup: SetupStep[];
  /** @default [] */
  toolchain: ToolchainEntry[];
  /** @default [] */
  runtimes: RuntimeEntry[];
  /** @default [] */
  backingServices: BackingService[];
  /** The variables that the product reads, each with a file that names it. Never a value. @default [] */
  environment: { name: string; path: string }[];
  sensitive: string[];
  agentFiles: Findings['agentFiles'];
  publicInformation: PublicRecord[];
  services: Pick<RunningServices, 'listening' | 'processes'> & {
    isServer: boolean;
    declaredPorts: number[];
    /** An engine is null when phase 3 was skipped. */
    containers: Record<'docker' | 'podman' | 'compose', EngineStatus | null> & {
      running: Container[];
      /** @default [] */
      stopped: Container[];
    };
    composeFiles: ComposeFile[];
  };
  derived: DerivedSource[];
  unknown: { subject: string; reason: string; isNotCheckedOut?: true; isTaskFile?: true }[];
  /** Things to know about how the figures were made. */
  notices: string[];
  availability: Record<SourceType, CheckedStatus>;
  /** `isUsual` marks what such a target usually lacks. */
  gaps: { id: string; kind: InventoryGapKind; title: string; state: GapState; isUsual?: true }[];
  additions: VisibleAddition[];
  /** From the user, for whoever reads the inventory. @default [] */
  notes: string[];
  exclusions: NamedExclusion[];
  /** For the next run. Only with a path or glob off-limits. */
  exclusionTrail?: ExclusionTrail;
  dispatch: DispatchRow[];
  /** The rows that the user switched off. @default [] */
  switchedOff: Pick<DispatchRow, 'id' | 'label'>[];
}
