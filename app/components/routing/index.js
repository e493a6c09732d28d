// The Routing page.

import { history } from "./history.js";
import { inspector } from "./inspector.js";
import { intervene } from "./intervene.js";
import { matrix } from "./matrix.js";
import { network } from "./network.js";
import { createPage } from "./page.js";
import { plane } from "./plane.js";
import { transport } from "./transport.js";
import { conclusion, introduction, story } from "./words.js";

const above = { introduction, transport, story, network, plane };
const below = { intervene, inspector, matrix, history, conclusion };

export default (root, tools) => createPage(root, tools, { ...above, ...below });
