// Serves the demo site until Ctrl-C, for trying the examples and the command line.
// usage: npx tsx examples/demo-site/main.ts
import { startDemoSite } from './server.js';

const { url } = await startDemoSite();
console.log(`Try these:

  npx tsx examples/shop.ts ${url}shop/ products.csv
  npx tsx examples/json-api.ts ${url}api/products
  SITE_USER=skipper SITE_PASSWORD=spring-tide npx tsx examples/login.ts ${url}members/
  npx tsx examples/broken-links.ts ${url}`);
