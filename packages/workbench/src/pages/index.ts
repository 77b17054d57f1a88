export { type TesterOptions, testerPage } from './tester.js';
