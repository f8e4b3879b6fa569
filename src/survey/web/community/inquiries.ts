import type { Inquiry } from '../inquiry.ts';
import { devToInquiry } from './dev-to.ts';
import { ecosystemInquiry } from './ecosystem.ts';
import { hackerNewsInquiry } from './hacker-news.ts';
import { issueTrackerInquiry } from './issue-tracker.ts';
import { stackOverflowInquiry } from './stack-overflow.ts';

export const communityInquiries: Inquiry[] = [
  stackOverflowInquiry,
  issueTrackerInquiry,
  devToInquiry,
  hackerNewsInquiry,
  ecosystemInquiry,
];
