export { type CrawlReport, reportOn } from './report/record.js';
export { type TesterOptions, testerPage } from './tester.js';
