import { words } from '../../../text/lists.ts';

/** Filler of spoken requests, in English, Spanish and Catalan. Accents are gone by the time these are looked up. */
export const FILLER = words(`am again already actually anything aren cannot couldn didn doesn don else even ever every
  everything get gets getting give got he help helps her here him his isn just let lets like ll many mine much myself need
  needs now off one out own please re really same see she shouldn something still sure tell thing things trigger triggers
  up ve vs want wants wasn way won yet
  al als amb aquest aquesta com como con cual de del dels el els em en es esta este esto fer hacer la las les lo los mes
  meu meva mi mis necesito necessito nostra nostre nuestra nuestro para pel per pero por qual que quiero quin quina se
  su sus te tu un una unas unos vull`);

/** Each row means one thing, and its first word stands for the others. */
export const SYNONYMS = [
  'postgres postgresql',
  'database db',
  'kubernetes k8s',
  'javascript js',
  'typescript ts',
  'python py',
  'go golang',
  'repository repo',
  'config configure configuration',
  'auth authentication authenticate',
  'app application',
  'doc documentation',
  'spec specification',
  'environment env',
  'dependency deps',
  'accessibility a11y',
  'internationalization i18n',
  'localization l10n',
  'vulnerability vuln',
  'performance perf',
  'ad ads advert advertisement advertising',
  'image picture photo',
  'website site',
  'choose pick',
  'analyze analyse analysis',
  'verify verification',
  'deduplicate dedupe dedup',
  'write wrote written',
  'build built',
  'break broke broken',
  'fail failure',
].map(words);

/** Words that hint at the others in their row, without meaning the same. */
export const RELATED = [
  'performance slow fast speed latency optimize',
  'security secure vulnerability exploit attack injection',
  'auth login authorization oauth',
  'debug bug crash diagnose troubleshoot',
  'deploy host rollout release',
  'cost spend bill budget expense',
  'customer client user',
  'write draft compose',
  'review audit critique',
  'chart graph plot visualize',
  'slide deck presentation',
  'video clip footage',
  'article blog essay',
  'shop store ecommerce',
  'contract agreement clause',
  'hire recruit candidate',
  'translate localization internationalization',
  'delete remove erase',
  'error exception failure',
  'metric measure kpi',
  'llm ai model',
].map(words);

/** Words with a common meaning in any walk of life. They help to rank, but hardly show that a skill fits at all. */
export const COMMONPLACE =
  words(`add answer ask back bad best better big book break bring build buy call care change check
  choose clean clear close cold come cost cover create cut date day dead decide deep design down drive drop easy end fast
  fill find finish first fit fix flat free fresh front full good grow guide half hand hard high hold home hot hour house
  idea improve install keep last late learn leave life light line list little live long look lose low make manage
  minute month morning move name new next night old open order organize pack paper part pay people person place plan play
  practice prepare press pull push put quick read ready remove repair replace rest right room run safe save say schedule
  send set setup share short show size sleep slow small sort space start stay step stick stop store switch take talk teach three
  time today tomorrow top track train try tune turn two walk watch week weekend weekly without work write wrong year
  apply bed block board box class control daily detail difference early family feed five four friend game green group
  kind level load lock match mean meet mount near noise party piece point post problem program protect reach reduce rent
  return review rule scale secure seal serve service ship side sign solve spring stand stream table ten test trip
  update visit water wide window wire wrap`);
