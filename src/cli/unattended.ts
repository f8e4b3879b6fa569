import { scopeOf } from '../decisions/scope.ts';
import { visibleSurvey } from '../inventory/visible/visible.ts';
import { defaultPorts, type Plan } from '../session/plan.ts';
import type { Survey } from '../survey/survey.ts';

/** The four phases, with no question asked. */
export async function surveyUnattended(plan: Plan): Promise<Survey> {
  const { surveyor, decisions } = plan;
  const scope = scopeOf(decisions, surveyor.survey.target);
  const scan = surveyor.scanFiles(scope);
  if (plan.services) surveyor.askEnginesEarly();
  await scan;
  const web = plan.web ? surveyor.lookUp(visibleSurvey(surveyor.survey, decisions).product) : surveyor.skip('web');
  if (plan.services) {
    await surveyor.observeServices(scope, plan.extraPorts);
    await surveyor.contactServices(scope, defaultPorts(plan, surveyor.survey));
  } else surveyor.skip('services');
  await web;
  if (plan.readsUsage) await surveyor.readUsage(scope);
  return surveyor.survey;
}
